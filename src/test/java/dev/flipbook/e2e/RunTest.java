package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code run}, {@code eval} and {@code passes}, as a user meets them. */
class RunTest {
  private static final String RANGES = Checkout.path("examples/Ranges.java").toString();
  private static final String TIMING_LINE =
      "\t*.+: \\d+us \\[\\d+us] \\(\\d+\\.\\d\\d%; \\d+\\.\\d\\d%\\)";

  @TempDir Path directory;

  private Shell.Result flipbook(String... arguments) {
    return Shell.in(directory).flipbook(arguments);
  }

  @Test
  void theLauncherWorksThroughALinkFromAnyDirectoryAndLocale() throws IOException {
    Path link = Files.createSymbolicLink(directory.resolve("link"), Checkout.path("flipbook"));
    Shell.Result result =
        Shell.in(directory)
            .with("LC_ALL", "C")
            .run(
                "sh",
                "-c",
                "name=$(printf 'a \\320\\266.JAVA'); cp \"$0\" \"$name\"; ./link run \"$name\" --time --dump pass_ir",
                RANGES);
    Files.delete(link);
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.err().lines())
        .hasSizeGreaterThan(5)
        .allMatch(line -> line.matches(TIMING_LINE));
    List<String> dumps = Programs.names(directory.resolve("pass_ir"));
    assertThat(dumps.get(0)).matches("000_[a-z-]+\\.ir");
    assertThat(directory.resolve("pass_ir").resolve(dumps.get(dumps.size() - 1)))
        .hasContent(result.out());
  }

  @Test
  void aFunctionPassIsTurnedOffForOneFunctionAndTheStepsStayTheSame() {
    String kernels = Checkout.path("examples/Kernels.java").toString();
    flipbook("run", kernels, "--dump", "all");
    flipbook("run", kernels, "--dump", "spared", "--disable", "const-fold@Kernels.secondsPerWeek");
    assertThat(flipbook("log", "all", "--changed", "--unit", "secondsPerWeek").out())
        .contains("001  const-fold");
    assertThat(flipbook("log", "spared", "--changed", "--unit", "secondsPerWeek").out())
        .contains("inline")
        .doesNotContain("const-fold");
    assertThat(Programs.names(directory.resolve("spared")))
        .isEqualTo(Programs.names(directory.resolve("all")));
  }

  /** Compiled frames have other sizes, and how many get compiled in time differs between runs. */
  @Test
  void passesNestAThousandDeepWhileTheyAreTimed() {
    String classes = Programs.compile(directory, Checkout.path("src/test/resources/Deep.java"));
    Shell.Result result =
        Shell.in(directory)
            .with("FLIPBOOK", "time")
            .run(Shell.java("-Xint", "-Xss1m", "-cp", classes, "Deep"));
    assertThat(result.out()).as(result.err()).isEqualTo("1000\n");
    assertThat(result.err().lines()).hasSize(1000).allMatch(line -> line.matches(TIMING_LINE));
  }

  @Test
  void theJdksOwnSourcesGoThrough() throws IOException {
    LongTests.require();
    List<String> files =
        List.of("lang/Integer.java", "lang/Long.java", "lang/Math.java", "util/Arrays.java");
    List<String> command =
        new ArrayList<>(List.of("run", "--time", "--dump", "out", "--verify-each", "-o", "all.ir"));
    try (ZipFile sources = new ZipFile(Installed.jdkSources().toFile())) {
      for (String file : files) {
        Files.copy(
            sources.getInputStream(sources.getEntry("java.base/java/" + file)),
            directory.resolve(file.substring(5)));
        command.add(file.substring(5));
      }
    }
    Shell.Result result = flipbook(command.toArray(new String[0]));
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.err()).containsPattern("^note: \\d+ methods left out");
    assertThat(flipbook("eval", "Integer.java", "bitCount", "255").out()).isEqualTo("8\n");
    assertThat(flipbook("eval", "all.ir", "Math.floorMod", "-7L", "3L", "-O0").out())
        .isEqualTo(Math.floorMod(-7L, 3L) + "\n");
  }

  @Test
  void aTrapIsAResultWithStatusOne() {
    assertThat(flipbook("eval", RANGES, "min", "[]"))
        .isEqualTo(new Shell.Result(1, "trap: ArrayIndexOutOfBoundsException\n", ""));
  }

  @Test
  void passesAndPipelinesAreListed() {
    assertThat(flipbook("passes").out())
        .contains(
            "const-fold", "strength-reduce", "option: factor=", "\n-O0  (no passes)\n", "\n-O3  ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "run missing.java|missing.java: no such file",
        "run Bad.java|Bad.java:1:",
        "run bad.ir|bad.ir:2:3: expected a result (int), found (long)",
        "run ok.ir --print-after dec|did you mean 'dce'?",
        "run ok.ir --passes cse,dec|--passes:1:5: unknown pass 'dec'",
        "run ok.ir --tmie|did you mean '--time'?",
        "run ok.ir --limit x|bad value 'x' for limit",
        "run ok.ir --unit f --time|unit has no effect",
        "eval ok.ir f --max-depth -1|--max-depth",
        "eval ok.ir f 1|f takes 0 arguments"
      })
  void badInputGivesOneClearErrorAndStatusTwo(String command, String message) throws IOException {
    Files.writeString(directory.resolve("Bad.java"), "class Bad { static int f( { }");
    Files.writeString(directory.resolve("bad.ir"), "func @f() -> int {\n  return 1L\n}\n");
    Files.writeString(directory.resolve("ok.ir"), "func @f() -> int {\n  return 1\n}\n");
    Shell.Result result = flipbook(command.split(" ", -1));
    assertThat(result.err()).contains(message).doesNotContain("\tat ", "Exception", "warning");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void theResultNeverReplacesJavaSource() throws IOException {
    Path source = Files.copy(Path.of(RANGES), directory.resolve("Ranges.java"));
    Shell.Result result = flipbook("run", "Ranges.java", "-o", "./Ranges.java");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("would replace the source");
    assertThat(source).hasSameBinaryContentAs(Path.of(RANGES));
  }

  @Test
  void aTurkishLocaleGivesTheSameIr() {
    Shell.Result result =
        Shell.in(directory).with("JAVA_TOOL_OPTIONS", "-Duser.language=tr").flipbook("run", RANGES);
    assertThat(result.out()).contains("func @Ranges.min").isEqualTo(flipbook("run", RANGES).out());
  }

  @Test
  void aSourceThatCannotFitTheHeapIsRefusedUnparsed() throws IOException {
    Files.writeString(directory.resolve("A.java"), "class A {" + "int x;".repeat(200_000) + "}");
    Shell.Result result =
        Shell.in(directory).with("JAVA_TOOL_OPTIONS", "-Xmx64m").flipbook("run", "A.java");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("A.java: is too large for this heap");
  }
}
