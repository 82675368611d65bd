package dev.flipbook.targets.internal.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Chooses between stand-ins for NVRTC 13 and 12, by the rules of NVIDIA's "CUDA Compatibility". */
class ToolkitsTest {
  @TempDir static Path directory;

  @BeforeAll
  static void install() throws IOException {
    install("new/bin/x64", 13, "75,80,86,90,100");
    install("old/lib64", 12, "50,70,75,80,86,90");
  }

  private static void install(String folder, int major, String architectures) throws IOException {
    Shell shell = Shell.in(Files.createDirectories(directory.resolve(folder)));
    String gcc = Installed.program("gcc").toString();
    String builtins = "libnvrtc-builtins.so." + major + ".99";
    Path source =
        Checkout.path("targets/src/test/resources/dev/flipbook/targets/internal/cuda/nvrtc.c");
    for (Shell.Result result :
        List.of(
            shell.run(
                gcc,
                "-shared",
                "-fPIC",
                "-DMAJOR=" + major,
                "-DARCHS=" + architectures,
                "-o",
                "libnvrtc.so." + major,
                source.toString()),
            shell.run(
                gcc, "-shared", "-Wl,-soname," + builtins, "-o", builtins, "-xc", "/dev/null"))) {
      assertThat(result.status()).as(result.err()).isZero();
    }
  }

  private static RuntimeException failure(String cause, String log) {
    return new FlipbookException(cause + log);
  }

  private static Nvrtc choose(Gpu gpu) {
    Map<String, String> environment =
        Map.of("CUDA_PATH", directory + "/new", "CUDA_PATH_V12_99", directory + "/old");
    List<String> ours =
        Toolkits.libraries(environment).stream()
            .filter(library -> library.startsWith(directory.toString()))
            .toList();
    return Toolkits.choose(ours, gpu, ToolkitsTest::failure);
  }

  @ParameterizedTest
  @CsvSource({
    "90, 13000, 13, sm_90",
    "90, 12040, 12, sm_90",
    "70, 13000, 12, sm_70",
    "120, 14000, 13, compute_100",
    "120, 13000, 12, compute_90",
    "89, 12000, 12, sm_86"
  })
  void theFirstThatSuitsTheGpuAndItsDriverIsChosen(
      int capability, int driver, int major, String architecture) {
    Gpu gpu = new Gpu(capability, driver);
    assertThat(choose(gpu).toString()).startsWith("NVRTC " + major);
    assertThat(choose(gpu).architectureFor(gpu)).contains(architecture);
  }

  @ParameterizedTest
  @CsvSource({"35, 13000, 3.5, 13.0", "80, 11080, 8.0, 11.8", "120, 12080, 12.0, 12.8"})
  void ifNoneSuitsTheErrorNamesEach(int capability, int driver, String gpu, String cuda) {
    assertThatThrownBy(() -> choose(new Gpu(capability, driver)))
        .hasMessageContainingAll(
            "capability " + gpu + " with a driver for CUDA " + cuda,
            "new/bin/x64/libnvrtc.so.13 is NVRTC 13.99, for sm_75 to sm_100",
            "old/lib64/libnvrtc.so.12 is NVRTC 12.99");
  }

  @Test
  void theBuiltinsBesideTheLibraryNeedNoLibraryPath() {
    Gpu gpu = new Gpu(90, 13000);
    assertThatCode(() -> choose(gpu).compile("", List.of(), gpu, ToolkitsTest::failure))
        .doesNotThrowAnyException();
  }
}
