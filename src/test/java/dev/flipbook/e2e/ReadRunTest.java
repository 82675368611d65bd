package dev.flipbook.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The reading commands, from the command line. */
class ReadRunTest {
  @TempDir Path directory;

  /** Grows its IR three times, and then waits in a pass to be killed. */
  static final class Victim {
    private Victim() {}

    public static void main(String[] arguments) {
      Pass<String> grow = Pass.of("grow", ir -> ir + "line " + ir.lines().count() + "\n");
      Pass<String> hang =
          Pass.of(
              "hang",
              ir -> {
                System.out.println("hanging");
                return new CompletableFuture<String>().join();
              });
      try (PassContext context =
          PassContext.builder().instruments(new DumpIR(Path.of("run"))).enter()) {
        Sequential.of("all", grow, grow, grow, hang).apply("");
      }
    }
  }

  @Test
  void aKilledRunIsReadUpToItsLastStepAndFreesItsDirectory() throws Exception {
    Shell shell = Shell.in(directory);
    List<String> command =
        Shell.java("-cp", System.getProperty("java.class.path"), Victim.class.getName());
    Process victim = shell.prepare(command).start();
    try {
      assertThat(victim.inputReader(UTF_8).readLine()).isEqualTo("hanging");
      assertThatThrownBy(() -> dumpOneStep("run")).hasMessageContaining("another run");
    } finally {
      victim.destroyForcibly().waitFor();
    }

    Shell.Result log = shell.flipbook("log", "run", "--json");
    assertThat(log.out().lines().filter(line -> line.contains("\"changed\":true"))).hasSize(3);
    assertThat(log.err()).contains("killed", "it was in 003_hang");
    assertThat(shell.flipbook("log", ".").out())
        .containsPattern("run +./run +3  unfinished: in 003_hang");
    assertThat(shell.flipbook("blame", "run", "--json").out())
        .contains("{\"line\":\"line 1\",\"step\":1,\"pass\":\"grow\"");
    assertThat(shell.flipbook("show", "run", "grow#2").out()).isEqualTo("line 0\nline 1\n");
    assertThat(shell.flipbook("diff", "run", "0", "2").out()).endsWith("+line 1\n+line 2\n");
    assertThat(shell.flipbook("find", "run", "e 2").out())
        .isEqualTo("002_grow: 1 appeared\n  + line 2\n");

    dumpOneStep("other");
    Shell.Result differing = shell.flipbook("compare", "run", "other");
    assertThat(differing.status()).isEqualTo(1);
    assertThat(differing.out()).startsWith("first difference: 001_grow\n");

    dumpOneStep("run");
    assertThat(shell.flipbook("compare", "run", "other"))
        .isEqualTo(new Shell.Result(0, "no difference\n", ""));
  }

  @Test
  void patternsAndUnitsAreTakenAsPeopleWriteThem() throws IOException {
    String dump =
        "; *** IR Dump After %s on _ZN3geo4areaEi ***\ndefine void @_ZN3geo4areaEi() {\n%s}\n";
    String log = dump.formatted("A", "") + dump.formatted("B", "  Mul [2]\n");
    // By llvm-cxxfilt, this is <alloc::raw_vec::RawVec<alloc::string::String>>::grow_one.
    String rust =
        "_RNvMs3_NtCsbEht8wFNRx7_5alloc7raw_vecINtB5_6RawVecNtNtB7_6string6StringE8grow_oneCsi4IsKQVxMg0_3std";
    Files.writeString(directory.resolve("log"), log + log.replace("_ZN3geo4areaEi", rust));
    Shell shell = Shell.in(directory);
    assertThat(
            shell
                .flipbook(
                    "find",
                    "log",
                    "l .[[:digit:]]",
                    "--unit",
                    "geo::area",
                    "--unit",
                    "alloc::raw_vec::RawVec::grow_one")
                .out())
        .contains("001_B on _ZN3geo4areaEi: 1 appeared", "003_B on " + rust + ": 1 appeared");
    assertThat(shell.flipbook("find", "log", "-F", "-i", "mul [2]", "--unit", "area").out())
        .contains("1 appeared");
    assertThat(shell.flipbook("find", "log", "[:digit:]").err()).contains("[[:digit:]]");
  }

  private void dumpOneStep(String name) {
    try (PassContext context =
        PassContext.builder().instruments(new DumpIR(directory.resolve(name), true)).enter()) {
      Pass.<String>of("grow", ir -> "line 0\n").apply("");
    }
  }
}
