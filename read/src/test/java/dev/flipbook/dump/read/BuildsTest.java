package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.flipbook.dump.read.internal.build.BuildComparison;
import dev.flipbook.dump.read.internal.build.PassChange;
import dev.flipbook.dump.read.internal.build.RunPair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Two directories of runs. */
class BuildsTest extends Logs {
  private static final String FUNCTION =
      "; *** IR Dump After %s on f ***\ndefine void @f() {\n%s}\n";

  /** Saves a run in which each pass leaves the lines that are given for it. */
  private void save(String build, String name, long slowNanos, String... texts) {
    String log =
        FUNCTION.formatted("First", texts[0])
            + FUNCTION.formatted("Grow", texts[1])
            + FUNCTION.formatted("Slow", texts[1]);
    Random noise = new Random((build + name).hashCode());
    assertThat(
            open(log)
                .saveAs(
                    temporary.resolve(build).resolve(name),
                    name,
                    step ->
                        (step.name().equals("Slow") ? slowNanos : 20_000_000)
                            * (90 + noise.nextInt(20))
                            / 100))
        .isTrue();
  }

  private BuildComparison compare() {
    return BuildComparison.of(
        temporary.resolve("a"), temporary.resolve("b"), Run::open, status -> {});
  }

  @Test
  void runsArePairedByNameAndGroupedByThePassAtWhichTheyPart() throws IOException {
    String add = "  %1 = add i32 1, 2\n";
    for (int i = 0; i < 12; i++) {
      save("a", "r" + i, 20_000_000, add, add);
      save(
          "b",
          "r" + i,
          40_000_000,
          add,
          add + (i < 2 ? "  call void @g()\n".repeat(1 + 3 * i) : ""));
    }
    save("b", "new", 1, add, add);
    Files.writeString(temporary.resolve("b/r5/.flipbook/manifest.jsonl"), "junk\n");
    BuildComparison builds = compare();
    assertThat(builds.runs().stream().filter(run -> !Boolean.FALSE.equals(run.differ())))
        .extracting(RunPair::name, RunPair::differ, RunPair::pass, RunPair::growth)
        .containsExactly(
            tuple("r1", true, "Grow", 4),
            tuple("r0", true, "Grow", 1),
            tuple("new", true, null, 0),
            tuple("r5", null, null, 0));
    assertThat(builds.runs().get(0).sameInput()).isTrue();
    assertThat(builds.passes())
        .extracting(PassChange::pass, PassChange::runs, PassChange::lines, PassChange::withinNoise)
        .containsExactly(
            tuple("Grow", 2, 5L, true), tuple("Slow", 0, 0L, false), tuple("First", 0, 0L, true));
  }

  @Test
  void addressesDoNotMakeTwoBuildsDiffer() {
    write("a.c", "int g = 1;\nint f(int x) { return x * 8 + g; }\n");
    for (String build : List.of("a", "b")) {
      open(tool("clang-22 -O1 -c a.c -mllvm -print-changed -mllvm -print-inst-addrs"))
          .saveAs(temporary.resolve(build + "/a.c"), "a.c", step -> -1);
    }
    assertThat(compare().runs()).singleElement().extracting(RunPair::differ).isEqualTo(false);
    assertThat(compare().passes()).allMatch(pass -> pass.withinNoise() == null && !pass.matters());
  }

  @Test
  void anEditOfTheSourceIsNotLaidToAPassAndLeavesTheOtherLinesAlone() {
    for (String build : List.of("a", "b")) {
      write(
          "a.c",
          "int f(int x) { int y = x * x; return y + " + (build.equals("a") ? 1 : 2) + "; }\n");
      open(tool("clang-22 -O1 -c a.c -mllvm -print-changed -mllvm -print-inst-addrs"))
          .saveAs(temporary.resolve(build + "/a.c"), "a.c", step -> -1);
    }
    RunPair pair = compare().runs().get(0);
    assertThat(pair.differedBefore()).isTrue();
    assertThat(pair.sameInput()).isFalse();
    try (Run a = Run.open(temporary.resolve("a/a.c"));
        Run b = Run.open(temporary.resolve("b/a.c"))) {
      assertThat(
              a.ignoringRenames()
                  .compare(b.ignoringRenames(), List.of())
                  .change()
                  .orElseThrow()
                  .unified("a", "b", false))
          .containsPattern("(?m)^\\+.* add ")
          .doesNotContainPattern("(?m)^[-+].* (?:mul|alloca) ");
    }
  }

  @Test
  void aFirstDumpHasNoInputThatCouldBeTheSame() {
    save("a", "r", 1, "  call void @g()\n", "");
    save("b", "r", 1, "  call void @h()\n", "");
    assertThat(compare().runs())
        .extracting(RunPair::pass, RunPair::sameInput)
        .containsExactly(tuple("First", false));
  }

  @Test
  void gccNumbersItsTemporariesThroughTheFileWhichMakesNoFunctionDiffer() throws IOException {
    write(
        "a.c",
        """
        float dot(float *a, float *b, int n) { float s = 0; for (int i = 0; i < n; i++) s += a[i] * b[i]; return s; }
        void add(int *a, int *b, int n) { for (int i = 0; i < n; i++) a[i] += b[i]; }
        """);
    for (String build : List.of("a", "b")) {
      Path dumps = Files.createDirectory(temporary.resolve("dumps-" + build));
      tool(
          "gcc -O3 -c a.c -fdump-tree-optimized -fdump-rtl-expand -fdump-rtl-final -dumpdir dumps-"
              + build
              + "/"
              + (build.equals("a") ? "" : " -ffast-math"));
      try (Run run = Run.open(dumps)) {
        run.saveAs(temporary.resolve(build + "/a.c"), "a.c", step -> -1);
      }
    }
    assertThat(compare().runs().get(0).functions())
        .extracting(RunPair.Function::name)
        .containsExactly("dot");
  }
}
