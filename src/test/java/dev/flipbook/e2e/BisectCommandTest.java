package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bisection of whole builds: large modules, threads, and several processes. */
class BisectCommandTest {
  @TempDir Path directory;

  private Shell.Result bisect(String script, String... flags) {
    List<String> command = new ArrayList<>(List.of("bisect"));
    command.addAll(List.of(flags));
    command.addAll(List.of("--", "sh", "-c", script, "sh"));
    command.addAll(Shell.java());
    return Shell.in(directory).flipbook(command.toArray(new String[0]));
  }

  private List<String> program(String name, String... arguments) {
    List<String> command =
        Shell.java(
            "-cp",
            Programs.compile(directory, Checkout.path("src/test/resources/" + name + ".java")),
            name);
    command.addAll(List.of(arguments));
    return command;
  }

  private static Shell.Result bisect(Shell shell, List<String> program) {
    List<String> command = new ArrayList<>(List.of("bisect", "--"));
    command.addAll(program);
    return shell.flipbook(command.toArray(new String[0]));
  }

  @Test
  void aPassThatDependsOnIdentityHashCodesIsNamedAndNoLaterOne() {
    LongTests.require();
    Shell shell = Shell.in(directory);
    List<String> failing =
        IntStream.range(2, 30)
            .mapToObj(count -> program("HashOrder", Integer.toString(2 * count)))
            .filter(command -> shell.run(command).status() != 0)
            .findFirst()
            .orElseThrow();
    Shell.Result result = bisect(shell, failing);
    assertThat(result.out())
        .as(result.err())
        .contains("001_bug is not deterministic")
        .doesNotContain("002_", "003_");
  }

  @Test
  void thePrintedRunsKeepTheUsersOwnFlags() {
    LongTests.require();
    List<String> demo = program("Demo");
    Shell shell = Shell.in(directory);
    Shell.Result result = bisect(shell.with("FLIPBOOK", "disable=first"), demo);
    assertThat(result.out()).as(result.err()).startsWith("first bad step: 000_bug\n");
    assertThat(result.err())
        .endsWith(
            "last good run: FLIPBOOK=disable=first,limit=0\nfirst bad run: FLIPBOOK=disable=first,limit=1\n");
    assertThat(shell.with("FLIPBOOK", "disable=first,limit=1").run(demo).status()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--minimal", "--same-output"})
  void aBuildThatCompilesOnlyOnceIsToldSo(String flag) {
    String classes = Programs.compile(directory, Checkout.path("src/test/resources/Demo.java"));
    String script = "test -f built || { \"$@\" -cp '%s' Demo; echo $? >built; }; exit $(cat built)";
    assertThat(bisect(script.formatted(classes), flag).err())
        .contains("no step ran", "build cache")
        .doesNotContain("mandatory", "nothing to find");
  }

  @Test
  void processesAreKnownByWhatTheyAreWhicheverStartsFirst() throws IOException {
    LongTests.require();
    String classes =
        Programs.compile(
            Files.createDirectory(directory.resolve("classes")),
            Checkout.path("src/test/resources/Fork.java"));
    Files.writeString(directory.resolve("good"), "same\n");
    // The order flips with every run, and the second argument is never the same.
    String script =
        """
        if rm flip 2>/dev/null; then words='bad fine'; else touch flip; words='fine bad'; fi
        for word in $words; do "$@" -cp '%s' Fork $word $$ || echo wrong; done; echo same
        """
            .formatted(classes);
    Shell.Result result = bisect(script, "--good-output", "good");
    assertThat(result.out())
        .as(result.err())
        .startsWith("first bad step: 001_second\nin the run: java Fork bad ")
        .contains("+bad.!");
    assertThat(result.err()).doesNotContain("disagree");
  }

  @Test
  void aWrongAnswerInAThousandFunctionsIsTracedToOneInstruction() throws IOException {
    LongTests.require();
    StringBuilder module = new StringBuilder();
    for (int f = 0; f < 1000; f++) {
      // Every function halves, and only one of them a negative odd number.
      module.append(
          """
          func @f%d(%%x: int) -> int {
            %%n: int = add %%x, %d
            %%h: int = div %%n, 2
            %%rest: int = %s
            %%sum: int = add %%h, %%rest
            return %%sum
          }
          """
              .formatted(
                  f, f == 617 ? -5 : f, f == 999 ? "add 0, 0" : "call @f" + (f + 1) + "(%x)"));
    }
    Files.writeString(directory.resolve("in.ir"), module);
    String eval =
        "\"$@\" -jar '%s' eval in.ir f0 0 --threads 2 --plugin '%s' --passes const-fold,cse,wrong-fold,dce"
            .formatted(
                Programs.JAR, Programs.plugin(Files.createDirectory(directory.resolve("plugin"))));
    Shell.Result result = bisect(eval, "--same-output");
    assertThat(result.out())
        .as(result.err())
        .startsWith(
            "first bad step: 002_wrong-fold\nfirst bad rewrite: wrong-fold#1: %h: int = div %n, 2 in @f617\n");
    assertThat(result.out().lines().filter(line -> line.matches("[-+] .*")))
        .containsExactly("-  %h: int = div %n, 2", "+  %h: int = shr %n, 1");
    assertThat(result.err())
        .endsWith(
            "last good run: FLIPBOOK=limit=3,limit-rewrites=2:617:0\nfirst bad run: FLIPBOOK=limit=3,limit-rewrites=2:617:1\n");
  }
}
