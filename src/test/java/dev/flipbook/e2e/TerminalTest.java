package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs under a real pseudo-terminal, on text that would retitle, recolour and reorder it. */
class TerminalTest {
  private static final String CONTROLS = "\033]0;t\007\033[31m\233" + (char) 0x202e + "\b";
  private static final String VISIBLE = "\\u001b]0;t\\u0007\\u001b[31m\\u009b\\u202e\\u0008";

  /** Our colours, and the redrawing of the line of progress. */
  private static final String OURS = "\033\\[(0|7|27|31|32|36)m|\r\033\\[K|\r\n|\t";

  private static final String JAR = Checkout.path("cli/target/flipbook.jar").toString();

  @TempDir static Path directory;

  @BeforeAll
  static void dumpARun() throws IOException {
    Files.writeString(
        directory.resolve("Odd.java"),
        """
        import dev.flipbook.instruments.PrintAfterAll;
        import dev.flipbook.pipeline.*;
        public class Odd {
          public static void main(String[] arguments) {
            String odd = "%s";
            Pass<String> pass = Pass.of("pass" + odd, ir -> ir + "%%x = new " + odd + arguments[0] + "\\n");
            try (PassContext context = PassContext.builder().disable("none" + odd)
                .instruments(new PrintAfterAll(System.out)).enter()) {
              pass.apply("old " + odd + "\\n");
            }
          }
        }
        """
            .formatted(VISIBLE));
    Shell shell = Shell.in(directory);
    String javac = Path.of(System.getProperty("java.home"), "bin", "javac").toString();
    assertThat(shell.run(javac, "-cp", JAR, "Odd.java").err()).isEmpty();
    for (String name : List.of("a", "b")) {
      assertThat(shell.with("FLIPBOOK", "dump=" + name).run(odd(name)).status()).isZero();
    }
    Files.writeString(directory.resolve("bad.ir"), "// RUN: --passes dce\n// CHECK: " + CONTROLS);
  }

  private static List<String> odd(String argument) {
    return Shell.java("-Dfile.encoding=UTF-8", "-cp", JAR + ":.", "Odd", argument);
  }

  private static List<String> flipbook(String arguments) {
    List<String> command = Shell.java("-jar", JAR);
    command.addAll(List.of(arguments.split(" ", -1)));
    return command;
  }

  private static String onTerminal(String setting, List<String> command) {
    String line = command.stream().map(word -> "'" + word + "'").collect(Collectors.joining(" "));
    return Shell.in(directory)
        .with("TERM", "xterm")
        .with("NO_COLOR", "")
        .run(Installed.program("script").toString(), "-qec", setting + " " + line, "/dev/null")
        .out();
  }

  private static void assertHarmless(String screen) {
    assertThat(screen).contains(VISIBLE);
    assertThat(screen.replaceAll(OURS, "")).doesNotContainPattern("[\\p{Cc}\\p{Cf}]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"show a 0", "diff a 0", "blame a", "find a new", "compare a b"})
  void aTerminalShowsTheControlsOfTheIrAndAPipeGetsThem(String arguments) {
    assertHarmless(onTerminal("", flipbook(arguments)));
    assertThat(Shell.in(directory).run(flipbook(arguments)).out()).contains("new " + CONTROLS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"log a", "test bad.ir", "diff a 0 --json"})
  void soDoNamesErrorsAndJson(String arguments) {
    assertHarmless(onTerminal("", flipbook(arguments)));
  }

  @Test
  void ourOwnColoursStillWork() {
    assertThat(onTerminal("", flipbook("diff a 0")))
        .contains("\033[32m+%x = new " + VISIBLE + "a\033[0m");
    assertThat(onTerminal("NO_COLOR=1", flipbook("diff a 0")))
        .contains("\n+%x = new " + VISIBLE + "a\r\n");
    assertThat(onTerminal("", flipbook("diff --help"))).contains("\033[").doesNotContain("\\u001b");
  }

  @Test
  void instrumentsAndWarningsInAProgramOfItsOwn() {
    String flags = "print-changed,print-before-all,time";
    String screen = onTerminal("FLIPBOOK=" + flags, odd("a"));
    assertHarmless(screen);
    assertThat(screen).contains("\033[32m+%x = new " + VISIBLE, "none" + VISIBLE);
    Shell.Result piped = Shell.in(directory).with("FLIPBOOK", flags).run(odd("a"));
    assertThat(piped.err()).contains("+%x = new " + CONTROLS);
    assertThat(piped.out()).contains("old " + CONTROLS);
  }

  @Test
  void aTestOfStandardErrorSeesNoColours() throws IOException {
    Files.writeString(
        directory.resolve("T.java"),
        """
        // RUN: --passes const-fold --print-changed 2>&1
        // CHECK: {{^}}+ return 3{{$}}
        class T { static int f(int a) { int b = 1; return b + 2; } }
        """);
    assertThat(onTerminal("", flipbook("test T.java"))).contains("1 passed, 0 failed");
  }
}
