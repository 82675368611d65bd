package dev.flipbook.targets.internal.cuda;

import static dev.flipbook.targets.internal.cuda.NvrtcLibrary.NVRTC_ERROR_COMPILATION;
import static dev.flipbook.targets.internal.cuda.NvrtcLibrary.NVRTC_SUCCESS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import com.sun.jna.StringArray;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.targets.internal.backend.Elements;
import dev.flipbook.targets.internal.backend.Signals;
import java.io.File;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** One copy of NVIDIA's compiler of CUDA C, which needs no GPU. */
final class Nvrtc {
  private static final int RTLD_LAZY = 1;

  /** Without JNA's RTLD_GLOBAL, so that two versions don't see each other's symbols. */
  private static final Map<String, Object> OPTIONS =
      Platform.isWindows() ? Map.of() : Map.of(Library.OPTION_OPEN_FLAGS, RTLD_LAZY);

  private static final Map<String, Nvrtc> LOADED = new ConcurrentHashMap<>();

  private final NvrtcLibrary library;
  private final int version;
  private final NavigableSet<Integer> architectures = new TreeSet<>();

  @SuppressWarnings("UnusedVariable") // JNA unloads a library that nothing refers to.
  private final Optional<NativeLibrary> builtins;

  /** What a driver can load, and the PTX, which tells each kernel's parameters. */
  @SuppressWarnings("ArrayRecordComponent") // It is only handed on.
  record Output(byte[] image, String ptx) {}

  private Nvrtc(String name) {
    library = Native.load(name, NvrtcLibrary.class, OPTIONS);
    int[] major = {0};
    int[] minor = {0};
    check(library.nvrtcVersion(major, minor));
    version = 1000 * major[0] + 10 * minor[0];
    int[] count = {0};
    check(library.nvrtcGetNumSupportedArchs(count));
    int[] all = new int[count[0]];
    check(library.nvrtcGetSupportedArchs(all));
    IntStream.of(all).forEach(architectures::add);
    // NVRTC opens its builtins by name alone. That finds them beside it only if they are loaded.
    String sibling =
        Platform.isWindows()
            ? "nvrtc-builtins64_" + major[0] + minor[0] + ".dll"
            : "libnvrtc-builtins.so." + major[0] + "." + minor[0];
    builtins =
        Optional.ofNullable(Native.getNativeLibrary(library).getFile())
            .filter(File::isAbsolute)
            .map(file -> file.toPath().resolveSibling(sibling))
            .filter(Files::isRegularFile)
            .map(file -> NativeLibrary.getInstance(file.toString(), OPTIONS));
  }

  /** Loads a library by its path or its name, once. Throws {@link LinkageError} if it can't. */
  static Nvrtc load(String library) {
    return LOADED.computeIfAbsent(library, Nvrtc::new);
  }

  /**
   * Returns what to compile for, if the GPU can load anything from this version. A driver takes
   * machine code up to the end of its own major version, but PTX only up to its minor one.
   */
  Optional<String> architectureFor(Gpu gpu) {
    Integer known = architectures.floor(gpu.capability());
    if (known == null || version / 1000 > gpu.driver() / 1000) {
      return Optional.empty();
    }
    if (known < gpu.capability() && version <= gpu.driver()) {
      return Optional.of("compute_" + known);
    }
    return known / 10 == gpu.capability() / 10 ? Optional.of("sm_" + known) : Optional.empty();
  }

  /**
   * Compiles source for a GPU that this version suits.
   *
   * @param failure makes what to throw from the cause and the compiler's log
   */
  Output compile(
      String source,
      List<String> options,
      Gpu gpu,
      BiFunction<String, String, RuntimeException> failure) {
    List<String> all = new ArrayList<>(options);
    if (options.stream().noneMatch(each -> each.matches("(-arch|--gpu-architecture).*"))) {
      all.add("--gpu-architecture=" + architectureFor(gpu).orElseThrow());
    }
    long[] program = {0};
    check(
        library.nvrtcCreateProgram(
            program, Elements.string(source), Elements.string("kernel.cu"), 0, 0, 0));
    StringArray flags = new StringArray(all.toArray(new String[0]), UTF_8.name());
    try {
      long id = program[0];
      int status =
          Signals.keptDuringBuild(
              () -> library.nvrtcCompileProgram(id, all.size(), Pointer.nativeValue(flags)));
      if (status != NVRTC_SUCCESS) {
        byte[] log =
            bytes(
                size -> library.nvrtcGetProgramLogSize(id, size),
                text -> library.nvrtcGetProgramLog(id, text));
        throw failure.apply(
            status == NVRTC_ERROR_COMPILATION
                ? "the program does not compile"
                : library.nvrtcGetErrorString(status),
            new String(log, UTF_8).trim());
      }
      byte[] ptx =
          bytes(size -> library.nvrtcGetPTXSize(id, size), text -> library.nvrtcGetPTX(id, text));
      byte[] cubin =
          bytes(
              size -> library.nvrtcGetCUBINSize(id, size), code -> library.nvrtcGetCUBIN(id, code));
      return new Output(cubin.length == 0 ? ptx : cubin, new String(ptx, UTF_8));
    } finally {
      Reference.reachabilityFence(flags);
      library.nvrtcDestroyProgram(program);
    }
  }

  private byte[] bytes(ToIntFunction<long[]> measure, ToIntFunction<byte[]> fill) {
    long[] size = {0};
    check(measure.applyAsInt(size));
    byte[] bytes = new byte[Math.toIntExact(size[0])];
    if (bytes.length > 0) {
      check(fill.applyAsInt(bytes));
    }
    return bytes;
  }

  private void check(int status) {
    if (status != NVRTC_SUCCESS) {
      throw new FlipbookException("NVRTC failed: " + library.nvrtcGetErrorString(status));
    }
  }

  @Override
  public String toString() {
    return "NVRTC "
        + Gpu.versionName(version)
        + ", for sm_"
        + architectures.first()
        + " to sm_"
        + architectures.last();
  }
}
