package dev.flipbook.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tools that name a culprit, on the example plugin's faulty passes. */
class FaultyPassesTest {
  private static final String HALF =
      "func @half(%x: int) -> int {\n  %h: int = div %x, 2\n  return %h\n}\n";

  @TempDir static Path classes;
  private static String plugin;
  @TempDir Path directory;

  @BeforeAll
  static void build() throws IOException {
    plugin = Programs.plugin(classes);
  }

  private List<String> run(String source, String passes, String... flags) throws IOException {
    Files.writeString(directory.resolve("in.ir"), source);
    List<String> command =
        Shell.java("-jar", Programs.JAR, "run", "in.ir", "--plugin", plugin, "--passes", passes);
    command.addAll(List.of(flags));
    return command;
  }

  @Test
  void invalidIrIsBlamedOnItsStepAndStillDumped() throws IOException {
    Shell.Result result =
        Shell.in(directory)
            .run(
                run(
                    HALF,
                    "dce,ill-typed,cse",
                    "--verify-each",
                    "--dump",
                    "out",
                    "--reproducer",
                    "repro"));
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err())
        .endsWith(
            "error: step 001_ill-typed left the IR invalid: in @half, at `%h: int = div %x, 2L`: div can't make int from (int, long)\n");
    assertThat(Programs.names(directory.resolve("out")))
        .containsExactly("000_dce.ir", "001_ill-typed.ir");
    assertThat(Shell.in(directory).flipbook("replay", "repro", "--plugin", plugin).err())
        .contains("left the IR invalid");
  }

  @Test
  void aCrashInAThousandFunctionsIsReducedToOneInstruction() throws IOException {
    StringBuilder module = new StringBuilder();
    for (int f = 0; f < 1000; f++) {
      module.append("func @f" + f + "(%v0: int) -> int {\n");
      for (int i = 1; i <= 100; i++) {
        String operation =
            f == 617 && i == 41
                ? "div %v40, 2"
                : f > 0 && i == 7
                    ? "call @f" + (f - 1) + "(%v6)"
                    : "xor %v" + (i - 1) + ", " + (f + i);
        module.append("  %v" + i + ": int = " + operation + "\n");
      }
      module.append("  return %v100\n}\n");
    }
    Shell.Result crash =
        Shell.in(directory)
            .run(
                run(
                    module.toString(),
                    "double-by-adding,crash",
                    "--reproducer",
                    "repro",
                    "--threads",
                    "2"));
    assertThat(crash.status()).isEqualTo(1);
    assertThat(crash.err())
        .contains(
            "error: step 001_crash failed: java.lang.IllegalStateException: can't halve %v40 (thrown at ExamplePlugin.java:")
        .doesNotContain("\tat ");
    assertThat(Shell.in(directory).flipbook("replay", "repro").err()).contains("give --plugin");
    assertThat(
            Shell.in(directory)
                .flipbook("reduce", "repro", "-o", "small.ir", "--plugin", plugin)
                .status())
        .isZero();
    assertThat(directory.resolve("small.ir"))
        .hasContent("func @f617() -> int {\n  %v41: int = div 0, 2\n  return 0\n}\n");
  }

  @Test
  void aHangIsNamedWhileItLastsAndASignalStillGivesTimingAndDumps()
      throws IOException, InterruptedException {
    Process process =
        Shell.in(directory)
            .prepare(run(HALF, "dce,hang", "--watchdog", "1s", "--time", "--dump", "out"))
            .start();
    try (java.io.BufferedReader err = process.errorReader(UTF_8)) {
      assertThat(
              err.lines()
                  .filter(line -> line.startsWith("watchdog: step 001_hang is still running"))
                  .findFirst())
          .isPresent();
      process.toHandle().destroy();
      assertThat(err.lines().collect(Collectors.joining("\n")))
          .contains("ExamplePlugin.hang", "\n\tdce: ", "\n\thang: ");
      process.waitFor();
    } finally {
      process.destroyForcibly();
    }
    assertThat(Programs.names(directory.resolve("out"))).containsExactly("000_dce.ir");
  }

  @Test
  void bisectFindsAHangByItsTimeout() throws IOException {
    LongTests.require();
    List<String> command = new ArrayList<>(List.of("bisect", "--timeout", "3s", "--"));
    command.addAll(run(HALF, "hang"));
    assertThat(Shell.in(directory).flipbook(command.toArray(new String[0])).out())
        .isEqualTo("first bad step: 000_hang\nIt never finished.\n");
  }
}
