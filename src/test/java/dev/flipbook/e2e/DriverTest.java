package dev.flipbook.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands on an IR that Flipbook knows only through a plugin, and test files. */
class DriverTest {
  @TempDir static Path classes;
  private static String classPath;
  @TempDir Path directory;

  @BeforeAll
  static void build() throws IOException {
    Programs.mini(classes, source -> source);
    Path door =
        Files.copy(Checkout.path("src/test/resources/Door.java"), classes.resolve("Door.java"));
    Path own = Files.createDirectory(classes.resolve("own"));
    Programs.compile(own, Stream.concat(Stream.of(door), miniSources()).toArray(Path[]::new));
    Files.writeString(
        Files.createDirectories(own.resolve("META-INF/services"))
            .resolve("dev.flipbook.pipeline.PassProvider"),
        "Door\n");
    classPath = own + File.pathSeparator + classes;
  }

  @Test
  void irOnTheLineOfACheckStaysInTheInput() throws IOException {
    String test =
        "// RUN: --passes dce\nfunc @f(%%a: int[]) {\n  store %%a, 0, 1 %s\n  return\n}\n";
    Files.writeString(directory.resolve("t.ir"), test.formatted("// CHECK-NOT: store"));
    assertThat(Shell.in(directory).flipbook("test", "t.ir").out())
        .contains("found what must not be there", "0 passed, 1 failed");
    Files.writeString(directory.resolve("t.ir"), test.formatted("CHECK-NOT: store"));
    assertThat(Shell.in(directory).flipbook("test", "t.ir").out())
        .contains("t.ir:3:18: can't tell whether", "0 passed, 1 failed");
  }

  private static Stream<Path> miniSources() {
    return Programs.names(classes).stream()
        .filter(name -> name.endsWith(".java") && !name.equals("Door.java"))
        .map(classes::resolve);
  }

  private Shell.Result flipbook(String... arguments) {
    return Shell.in(directory)
        .flipbook(
            Stream.concat(Stream.of(arguments), Stream.of("--plugin", classPath))
                .toArray(String[]::new));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  private String unoptimized() throws IOException {
    write("f.calc", "fn f(x) { return x + 2 * 3; }\n");
    return flipbook("run", "f.calc", "--limit", "0").out();
  }

  @Test
  void aPluginsIrHasItsFrontEndItsPipelineAndItsPasses() throws IOException {
    write("f.mir", unoptimized());
    assertThat(flipbook("run", "f.calc").out()).contains("add x 6");
    Shell.Result result = flipbook("run", "f.mir", "--passes", "function(fold)", "--print-changed");
    assertThat(result.out()).contains("copy 6");
    assertThat(result.err()).contains("000_fold", "mul 2 3");
    assertThat(flipbook("passes").out())
        .contains("function(...) takes fold, propagate")
        .doesNotContain("const-fold");
    assertThat(flipbook("run", "f.mir", "f.calc").err()).contains("one file at a time");
  }

  @Test
  void aStrayByteThatMattersIsFoundInAnySyntax() throws IOException {
    Files.writeString(directory.resolve("f.calc"), "# café\nfn f(x) { return x; }\n", ISO_8859_1);
    assertThat(flipbook("run", "f.calc").status()).isZero();
    Files.writeString(
        directory.resolve("f.calc"), "# café\nfn café(x) { return x; }\n", ISO_8859_1);
    assertThat(flipbook("run", "f.calc").err()).startsWith("f.calc:2:7: ").contains("--encoding");
  }

  @Test
  void irSavedOnWindowsNeedsItsEncodingOnlyWhereThatMatters() throws IOException {
    String text = "// Größe\nfunc @f() -> int {\n  return 1\n}\n";
    Files.writeString(directory.resolve("a.ir"), text, ISO_8859_1);
    Files.writeString(
        directory.resolve("b.ir"), text.replace("int {", "int [unit=\"°C\"] {"), ISO_8859_1);
    Shell shell = Shell.in(directory);
    assertThat(shell.flipbook("eval", "a.ir", "f").out()).isEqualTo("1\n");
    assertThat(shell.flipbook("eval", "b.ir", "f").err())
        .startsWith("b.ir:2:25: ")
        .contains("--encoding");
    assertThat(shell.flipbook("run", "b.ir", "--encoding", "windows-1252").out()).contains("°C");
  }

  @Test
  void aMainOfOneLineIsTheDriverUnderItsOwnName() {
    assertThat(door("--help").out())
        .startsWith("Usage: door ")
        .contains("door run FILE")
        .doesNotContain("eval", "hls");
    assertThat(door("run", "--help").out()).contains("--print-changed").doesNotContain("hls");
    assertThat(door("run", "examples/mini/sums.mini", "--time").err()).contains("\tfunction");
  }

  private Shell.Result door(String... arguments) {
    List<String> command = Shell.java("-cp", classPath + File.pathSeparator + Programs.JAR, "Door");
    command.addAll(List.of(arguments));
    return Shell.in(Checkout.path(".")).run(command);
  }

  @Test
  void aTestIsWrittenPassesAndThenNamesTheStepThatBrokeIt() throws IOException {
    Path test = write("t.mir", "; RUN: --passes 'function(fold)'\n" + unoptimized());
    assertThat(flipbook("test", ".").out())
        .contains("checks nothing")
        .endsWith("0 passed, 1 failed\n");
    assertThat(flipbook("test", ".", "--update").status()).isZero();
    assertThat(test).content().contains("; CHECK-NEXT:", ":[^ ,]+]] = copy 6");
    assertThat(flipbook("test", "t.mir").out()).isEqualTo("1 passed, 0 failed\n");

    Files.writeString(test, Files.readString(test).replace("(fold)", "(fold,propagate,dce)"));
    Shell.Result broken = flipbook("test", "t.mir");
    assertThat(broken.status()).isEqualTo(1);
    assertThat(broken.out())
        .startsWith("FAIL t.mir\n  t.mir:")
        .contains(
            "= copy 6", "the nearest is line", "step 001_propagate on f removed the expected text");
  }

  @Test
  void aPathWithNoTestFails() {
    assertThat(flipbook("test", ".").status()).isEqualTo(1);
    assertThat(flipbook("test", "missing").status()).isEqualTo(2);
  }

  @Test
  void theBuiltInPassesPassTheirTests() {
    Shell.Result result =
        Shell.in(directory)
            .flipbook("test", Checkout.path("passes/src/test/resources/cases").toString());
    assertThat(result.out()).isEqualTo("8 passed, 0 failed\n");
  }
}
