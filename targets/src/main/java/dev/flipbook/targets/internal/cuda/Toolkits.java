package dev.flipbook.targets.internal.cuda;

import com.sun.jna.Platform;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Finds the copies of NVRTC that are installed, and chooses one that suits a GPU. */
final class Toolkits {
  private static final List<String> NAMES =
      Platform.isWindows()
          ? List.of("nvrtc64_130_0.dll", "nvrtc64_120_0.dll", "nvrtc64_112_0.dll")
          : List.of("libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2");

  /** On Windows, CUDA 13 has bin/x64, its wheels have bin/x86_64, and conda has Library. */
  private static final List<String> FOLDERS =
      List.of("lib64", "lib", "bin/x64", "bin/x86_64", "bin", "Library/bin/x64", "Library/bin");

  private Toolkits() {}

  /** Returns the libraries to try: files in toolkits, and then names for the system to look up. */
  static List<String> libraries(Map<String, String> environment) {
    Stream<String> named =
        Stream.of("CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX").map(environment::get);
    // NVIDIA's installers keep versions side by side, and make the last one the default.
    Stream<String> onWindows =
        environment.keySet().stream()
            .filter(variable -> variable.startsWith("CUDA_PATH_V"))
            .sorted(Comparator.reverseOrder())
            .map(environment::get);
    Stream<String> onLinux =
        Stream.ofNullable(new File("/usr/local").listFiles())
            .flatMap(Stream::of)
            .filter(home -> home.getName().startsWith("cuda-"))
            .sorted(Comparator.reverseOrder())
            .map(File::toString);
    Stream<String> files =
        Stream.of(named, Stream.of("/usr/local/cuda"), onWindows, onLinux)
            .flatMap(homes -> homes)
            .filter(Objects::nonNull)
            .flatMap(home -> FOLDERS.stream().map(folder -> Path.of(home, folder)))
            .flatMap(folder -> NAMES.stream().map(folder::resolve))
            .filter(Files::isRegularFile)
            .map(file -> file.toAbsolutePath().toString());
    return Stream.concat(files, NAMES.stream()).distinct().toList();
  }

  /**
   * Returns the first of these libraries whose code the GPU can load.
   *
   * @param failure makes what to throw from the cause and a log
   */
  static Nvrtc choose(
      List<String> libraries, Gpu gpu, BiFunction<String, String, RuntimeException> failure) {
    List<String> unfit = new ArrayList<>();
    for (String library : libraries) {
      try {
        Nvrtc nvrtc = Nvrtc.load(library);
        if (nvrtc.architectureFor(gpu).isPresent()) {
          return nvrtc;
        }
        unfit.add(library + " is " + nvrtc);
      } catch (LinkageError e) {
        if (!NAMES.contains(library)) {
          unfit.add(library + " can't be loaded: " + e.getMessage());
        }
      }
    }
    throw failure.apply(
        unfit.isEmpty()
            ? "NVRTC is not installed; set CUDA_HOME to a CUDA toolkit, or put one of "
                + NAMES
                + " on the library path"
            : "no installed NVRTC suits "
                + gpu
                + "; set CUDA_HOME to a toolkit that supports the GPU and is no newer than the driver\n  "
                + String.join("\n  ", unfit),
        "");
  }
}
