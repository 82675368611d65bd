package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.dump.read.BlamedLine;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Source lines, remarks and decisions on our own IR, from the command line. */
class WhyTest {
  private static final String SOURCE =
      """
      class A {
        static int square(int x) {
          return x * x;
        }

        static int sum(int[] a, int k) {
          int s = 0;
          for (int i = 0; i < 4; i++) {
            s += a[i];
            s ^= square(k);
          }
          while (s > k) {
            s >>= 1;
          }
          return s;
        }
      }
      """;

  @TempDir Path directory;

  private Shell.Result flipbook(String arguments) {
    return Shell.in(directory).flipbook(arguments.split(" "));
  }

  @BeforeEach
  void writeSource() throws IOException {
    Files.writeString(directory.resolve("A.java"), SOURCE);
  }

  /** Each operator stands on one line of the source, so its instructions must come from there. */
  @Test
  void locationsSurviveEveryPass() {
    Map<String, Integer> lineOf =
        Map.of("= mul ", 3, "= load ", 9, "= xor ", 10, "= shr ", 13, "return %s", 15);
    for (String flags : List.of("", " --unit sum")) {
      assertThat(flipbook("run A.java -O3 -o out.ir --dump d --refresh" + flags).status()).isZero();
      try (Run run = Run.open(directory.resolve("d")).onlyUnits("A.sum"::equals)) {
        for (RunStep step : run.steps()) {
          for (BlamedLine line : run.blame(step)) {
            lineOf.forEach(
                (text, number) -> {
                  if (line.line().contains(text)) {
                    assertThat(line.location().map(SourceLocation::line))
                        .as("%s: %s", step, line.line())
                        .contains(number);
                  }
                });
          }
          assertThat(run.lostLocations(step).orElse(0)).as("%s", step).isZero();
        }
        assertThat(run.blame()).filteredOn(line -> line.line().contains("= load ")).hasSize(4);
        assertThat(run.blame())
            .filteredOn(line -> line.line().contains("= mul "))
            .map(line -> line.location().orElseThrow().withCalls())
            .containsExactly("A.java:3:12 @[ A.java:10:12 ]");
      }
    }
  }

  @Test
  void theThreeQuestionsHaveOneCommandEach() {
    LongTests.require();
    flipbook("run A.java -O3 -o out.ir --dump old/a");
    flipbook("run A.java -O3 -o out.ir --dump new/a --disable unroll");
    assertThat(flipbook("remarks old/a --source A.java:12").out())
        .contains("unroll on A.sum: A.java:12:5: ", "not unrolled")
        .hasLineCount(1);
    assertThat(flipbook("log old/a --source A.java:3").out())
        .contains("inline", "licm")
        .doesNotContain("unroll");
    assertThat(flipbook("compare old/a new/a").out())
        .contains("decisions, the weightiest first:\nunroll on A.sum, given the same IR\n");

    Shell.Result builds = flipbook("compare old new --markdown");
    assertThat(builds.status()).isEqualTo(1);
    assertThat(builds.out())
        .startsWith("1 of 1 runs differ, in 1 function\n")
        .contains("| `unroll` | 1 | 1 |", "`flipbook compare old/a new/a --unit A.sum`");
    assertThat(flipbook("compare old old").status()).isZero();
    assertThat(flipbook("log old/a --source A.java").err()).contains("FILE:LINE");
    assertThat(flipbook("compare --help").out()).doesNotContain("RUN RUN");
  }
}
