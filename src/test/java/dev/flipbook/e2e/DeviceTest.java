package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that use devices, and the Jacobi example. */
class DeviceTest {
  private static final String HEAT = Checkout.path("examples/jacobi/Heat.java").toString();
  private static final boolean HAS_OPENCL =
      Shell.in(Checkout.path(".")).flipbook("devices", "opencl:cpu").status() == 0;

  @TempDir Path directory;

  private static void requireOpenCl() {
    Installed.require(HAS_OPENCL, "no OpenCL driver for the processor, such as PoCL, is installed");
  }

  private static Path file(Path folder, String ending) {
    return folder.resolve(
        Programs.names(folder).stream()
            .filter(name -> name.endsWith(ending))
            .findFirst()
            .orElseThrow());
  }

  @Test
  void withNoDriverTheHostIsThereQuietly() {
    Shell shell = Shell.in(directory).with("OCL_ICD_VENDORS", directory.toString());
    assertThat(shell.flipbook("devices")).isEqualTo(new Shell.Result(0, "Flipbook host\n", ""));
    Shell.Result missing = shell.flipbook("eval", HEAT, "index", "1", "2", "3", "--device", "gpu");
    assertThat(missing.status()).isEqualTo(2);
    assertThat(missing.err()).contains("no device matches 'gpu'", "host:host:0");
  }

  @Test
  void theHostLoadsNoNativeCode() {
    Shell.Result result =
        Shell.in(directory)
            .run(
                Shell.java(
                    "-verbose:class",
                    "-jar",
                    Programs.JAR,
                    "eval",
                    HEAT,
                    "relax",
                    "[0,4,0,4,0,4,0,8,0]",
                    "[0,0,0,0,0,0,0,0,0]",
                    "3",
                    "--range",
                    "1,1"));
    assertThat(result.out())
        .contains("to = [0.0, 0.0, 0.0, 0.0, 5.0,")
        .doesNotContain("com.sun.jna");
  }

  @Test
  void aRunOnADeviceLeavesAReproducerThatIsReplayed(@TempDir Path classes) throws IOException {
    String plugin = Programs.plugin(classes);
    Files.writeString(
        directory.resolve("T.java"), "class T { static int half(int x) { return x / 2; } }");
    Shell shell = Shell.in(directory);
    shell.flipbook(
        "eval",
        "T.java",
        "half",
        "4",
        "--device=host",
        "--plugin",
        plugin,
        "--passes=crash",
        "--reproducer=repro");
    assertThat(shell.flipbook("replay", "repro", "--plugin", plugin).err()).contains("can't halve");
  }

  @Test
  void evalChecksEachStepOnTheDeviceAndTrapsAsJava() throws IOException {
    requireOpenCl();
    Files.writeString(
        directory.resolve("T.java"),
        "class T { static int f(int a, int b) { return a * 1 / b; } }");
    Shell.Result result =
        Shell.in(directory)
            .flipbook(
                "eval",
                "T.java",
                "f",
                "7",
                "0",
                "--device",
                "opencl:cpu",
                "--check-each",
                "--kernel-trace");
    assertThat(result.out()).as(result.err()).isEqualTo("trap: ArithmeticException\n");
    assertThat(result.status()).isOne();
    assertThat(Files.readAllLines(file(directory, "kernel_trace.csv")))
        .filteredOn(row -> row.contains("\"T.f\""))
        .hasSizeGreaterThan(40);
  }

  @Test
  void theJacobiExampleMatchesTheJvmAndLeavesATrace() throws IOException {
    requireOpenCl();
    Programs.compile(directory, Path.of(HEAT));
    Shell.Result result =
        Shell.in(directory)
            .run(
                Shell.java(
                    "--enable-native-access=ALL-UNNAMED",
                    "-cp",
                    directory + File.pathSeparator + Programs.JAR,
                    Checkout.path("examples/jacobi/Jacobi.java").toString(),
                    HEAT,
                    "opencl:cpu"));
    assertThat(result.out()).as(result.err()).endsWith("all 16900 cells equal the JVM's\n");
    Path trace = directory.resolve("jacobi_trace");
    assertThat(file(trace, "kernel_stats.csv")).content().contains("\"Heat.relax\",200,");
    assertThat(Files.readAllLines(file(trace, "agent_info.csv"))).hasSize(3);
    assertThat(file(trace, ".pftrace"))
        .content(StandardCharsets.ISO_8859_1)
        .contains("inline", "sweeps", "Heat.relax");
  }
}
