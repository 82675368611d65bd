package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A call that the agent has rewritten does what it does in a JVM with no agent. */
class LinkingTest {
  private static final String SHAPES = "attach=app.Shapes$Pass#run,";

  @TempDir static Path classes;
  @TempDir Path directory;

  @BeforeAll
  static void compile() throws IOException {
    try (Stream<Path> files = Files.walk(Checkout.path("src/test/resources/linking"))) {
      Programs.compile(classes, files.filter(Files::isRegularFile).toArray(Path[]::new));
    }
    Files.delete(classes.resolve("core/Missing.class"));
  }

  /** With no flags, the program runs with no agent. */
  private Shell.Result run(String flags, String... program) {
    List<String> command = flags.isEmpty() ? Shell.java() : Shell.java(AttachTest.AGENT);
    command.addAll(List.of("-cp", directory + File.pathSeparator + classes));
    command.addAll(List.of(program));
    return Shell.in(directory).with("FLIPBOOK", flags).run(command);
  }

  private List<RunStep> steps() {
    return Run.open(directory.resolve("out")).steps();
  }

  @ParameterizedTest
  @CsvSource({"run,hidden,tree,tree", "opt,optional,x!,x", "go,ser,x?,x"})
  void aCallIsAStepThoughItsTypesAreHiddenOrMissing(
      String method, String mode, String result, String skipped) {
    String attach = "attach=core.Pass#" + method;
    Shell.Result watched = run(attach + ",dump=out", "app.Main", mode);
    assertThat(watched.out()).as(watched.err()).isEqualTo(result + "\n");
    assertThat(steps()).extracting(RunStep::name).containsExactly("Pass");
    assertThat(run(attach + ",disable=Pass", "app.Main", mode))
        .isEqualTo(new Shell.Result(0, skipped + "\n", ""));
  }

  @Test
  void resultsStackTracesAndSerializedReferencesAreThoseOfThePlainProgram() throws IOException {
    Shell.Result plain = run("", "app.Shapes");
    byte[] saved = Files.readAllBytes(directory.resolve("saved"));
    Shell.Result watched = run(SHAPES + "dump=out", "app.Shapes");
    assertThat(plain.status()).as(plain.err()).isZero();
    assertThat(watched.out()).as(watched.err()).isEqualTo(plain.out());
    assertThat(directory.resolve("saved")).hasBinaryContent(saved);
    assertThat(steps()).hasSize(13);
    assertThat(run(SHAPES + "limit=0", "app.Shapes", "saved").out()).isEqualTo("read\n");
  }

  @Test
  void aCallOfAnyShapeCanBeSkipped() {
    Shell.Result result = run(SHAPES + "limit=0", "app.Shapes");
    assertThat(result.out())
        .as(result.err())
        .startsWith("[in a constructor]\n" + (0.5 + (1L << 40) + 1) + "\nskipped\nthrow\n")
        .contains("\nunbound 1\nsavedtrue\n");
  }

  @ParameterizedTest
  @ValueSource(bytes = {48, 50, 51})
  void callsInOldClassFilesAreSteps(byte version) throws IOException {
    byte[] old = Files.readAllBytes(classes.resolve("app/Old.class"));
    old[7] = version;
    Files.write(Files.createDirectory(directory.resolve("app")).resolve("Old.class"), old);
    assertThat(run("attach=core.Pass#go,limit=1", "app.Old").out()).isEqualTo("x?\nx\n");
  }
}
