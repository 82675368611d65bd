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
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Watching and bisecting programs that were never written to offer it. */
class OutsideTest {
  @TempDir static Path classes;
  private static String classPath;
  @TempDir Path directory;

  @BeforeAll
  static void compile() {
    classPath = Programs.compile(classes, Checkout.path("src/test/resources/Counter.java"));
    Programs.compile(classes, Checkout.path("src/test/resources/Server.java"));
  }

  private Shell.Result counter(String flags, String mode) {
    return Shell.in(directory)
        .with("FLIPBOOK", flags)
        .run(Shell.java("-cp", classPath, "Counter", mode));
  }

  @Test
  void bisectNamesTheStepByTheNumberOfItsDump() {
    LongTests.require();
    List<String> command = new ArrayList<>(List.of("bisect", "--"));
    command.addAll(Shell.java("-cp", classPath, "Counter", "wrong"));
    Shell.Result result = Shell.in(directory).flipbook(command.toArray(new String[0]));
    assertThat(result.out())
        .as(result.err())
        .startsWith("first bad step: 617_p1\n")
        .endsWith("-sum 0\n+sum 1\n");
    assertThat(result.err().lines()).hasSizeLessThanOrEqualTo(22);

    assertThat(counter("dump=out,dump-changed", "wrong").status()).isEqualTo(1);
    assertThat(Programs.names(directory.resolve("out")))
        .containsExactly("617_p1.txt", "999_emit.txt");
    assertThat(counter("limit=617", "wrong").status()).isZero();
  }

  @Test
  void anUncaughtExceptionStillGivesTimingDumpsAndAReproducer() {
    Shell.Result result = counter("time,dump=\"a,b\",reproducer=repro", "throw");
    assertThat(result.err()).contains("planted", "in step 617_p1", "\np6: ");
    assertThat(Programs.names(directory.resolve("a,b"))).hasSize(617);
    assertThat(directory.resolve("repro/617_p1.input.txt")).hasContent("sum 0\n");
  }

  @Test
  void anUnknownKeyListsTheKnownOnesUnlessTheProgramOptsOut() {
    assertThat(counter("tmie", "right").err())
        .contains("FLIPBOOK:1:1: unknown key 'tmie' (did you mean 'time'?)", "dump")
        .doesNotContain("\tat ");
    assertThat(counter("time", "private").err()).startsWith("emit: ").doesNotContain("p1");
  }

  @Test
  void watchPassesOnKeysThatOnlyItsCommandKnows() {
    assertThat(
            Shell.in(directory)
                .with("FLIPBOOK", "my.sizes=3")
                .flipbook("watch", "--time", "--", "sh", "-c", "echo $FLIPBOOK")
                .out())
        .startsWith("my.sizes=3,time,watch=");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "limit=x|bad value 'x' for limit",
        "dump=/dev/null/out|can't write",
        "output-format=csv,json|quote a list of formats"
      })
  void aMistakeInTheVariableGivesNoStackTrace(String flags, String cause) {
    assertThat(counter(flags, "right").err()).contains(cause).doesNotContain("\tat ");
  }

  @Test
  void aContextThatIsNeverClosedIsReportedAtExit() throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("Forget.java"),
            """
        import dev.flipbook.pipeline.*;
        class Forget {
          public static void main(String[] arguments) {
            PassContext context = PassContext.builder().instruments(new PassInstrument() {}).enter();
            if (arguments.length > 0) context.close();
          }
        }
        """);
    String classes = Programs.compile(directory, source);
    assertThat(Shell.in(directory).run(Shell.java("-cp", classes, "Forget")).err())
        .startsWith("warning: a PassContext is still open");
    assertThat(Shell.in(directory).run(Shell.java("-cp", classes, "Forget", "close")).err())
        .isEmpty();
  }

  private Shell.Result server(String flags, String mode) {
    return Shell.in(directory)
        .with("FLIPBOOK", flags)
        .run(Shell.java("-Xmx16m", "-cp", classPath, "Server", mode));
  }

  @Test
  void theProgramsOwnInstrumentsCountAsTheyWouldUnwatched() {
    assertThat(server("time,dump=out", "limits").out())
        .isEqualTo(server("", "limits").out())
        .isEqualTo("ab\nac\nab\nac\n");
    assertThat(Programs.names(directory.resolve("out")))
        .containsExactly(
            "000_a.txt",
            "001_b.txt",
            "003_a.txt",
            "005_c.txt",
            "006_a.txt",
            "007_b.txt",
            "009_a.txt",
            "011_c.txt");
  }

  @ParameterizedTest
  @CsvSource({"units,1000000", "requests,300000"})
  void aLongLivedProgramIsTimedInAFlatHeap(String mode, int steps) {
    assertThat(server("time,json,pass-stats,require=rule", mode).err())
        .contains("\"name\":\"rule\",\"runs\":" + steps + ",");
  }

  @Test
  void theProgramNeitherReachesTheInstrumentsFromOutsideNorHearsThem() {
    Shell.Result watched = server("verify-each", "own");
    assertThat(watched.out()).isEqualTo("abc\n");
    assertThat(watched.err()).contains("verify-each can't check java.lang.String");
  }
}
