package dev.flipbook.targets.internal.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.flipbook.frontend.JavaFrontend;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.passes.Passes;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.targets.internal.Slice;
import dev.flipbook.targets.internal.backend.ByValue;
import dev.flipbook.targets.internal.backend.CompiledFunction;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.RandomJava;
import dev.flipbook.testing.Shell;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What can be checked with no GPU, given a CUDA toolkit: its headers, and the real NVRTC. */
class CudaTest {
  @TempDir Path directory;

  private static Path headers() {
    String home = System.getenv("CUDA_HOME");
    assumeTrue(home != null, "CUDA_HOME names no CUDA toolkit");
    return Stream.of("include", "targets/x86_64-linux/include")
        .map(folder -> Path.of(home, folder))
        .filter(folder -> Files.exists(folder.resolve("cuda.h")))
        .findFirst()
        .orElseThrow();
  }

  private static Nvrtc.Output compile(String source, List<String> options, int capability) {
    Gpu gpu = new Gpu(capability, /* driver= */ 99_000);
    BiFunction<String, String, RuntimeException> failure =
        (cause, log) -> new FlipbookException(cause + "\n" + log);
    return Toolkits.choose(Toolkits.libraries(System.getenv()), gpu, failure)
        .compile(source, options, gpu, failure);
  }

  private void run(String... command) {
    Shell.Result result = Shell.in(directory).run(List.of(command));
    assertThat(result.status()).as(result.err() + result.out()).isZero();
  }

  /** The C++ compiler is the judge: it compares each parameter's size, and what it points to. */
  @Test
  void everyCallAndConstantIsThatOfTheHeaders() throws Exception {
    StringBuilder check =
        new StringBuilder(
            """
            #include <cuda.h>
            #include <nvrtc.h>
            #include <type_traits>
            template <class C, class J> struct Same {
              static const bool value = sizeof(C) == sizeof(J) && !std::is_pointer<J>::value
                  && std::is_floating_point<C>::value == std::is_floating_point<J>::value;
            };
            template <class C, class J> struct Same<C *, J *> : Same<C, J> {};
            template <class J> struct Same<const void *, J *> : std::true_type {};
            template <class R, class... C, class Q, class... J> constexpr bool same(R (*)(C...), Q (*)(J...)) {
              return Same<R, Q>::value && (Same<C, J>::value && ...);
            }
            """);
    int checked = 0;
    for (Class<?> binding : List.of(Cu.class, NvrtcLibrary.class)) {
      for (Method call : binding.getDeclaredMethods()) {
        if (binding.isInterface() || Modifier.isNative(call.getModifiers())) {
          String parameters =
              Stream.of(call.getParameterTypes())
                  .map(CudaTest::inC)
                  .collect(Collectors.joining(", "));
          check.append(
              "static_assert(same(%s, (%s (*)(%s)) 0));\n"
                  .formatted(call.getName(), inC(call.getReturnType()), parameters));
          // A name that is a macro stands for a newer version than the one that we would call.
          check.append("#ifdef %1$s\n#error %1$s\n#endif\n".formatted(call.getName()));
          checked++;
        }
      }
      for (Field constant : binding.getDeclaredFields()) {
        if (constant.getType() == int.class) {
          check.append(
              "static_assert(%s == %s);\n".formatted(constant.getName(), constant.getInt(null)));
          checked++;
        }
      }
    }
    Files.writeString(directory.resolve("check.cpp"), check);
    run(
        Installed.program("g++", "clang++").toString(),
        "-std=c++17",
        "-fsyntax-only",
        "-I" + headers(),
        "check.cpp");
    assertThat(checked).isGreaterThan(60);
  }

  private static String inC(Class<?> type) {
    return type == String.class
        ? "char *"
        : type.getTypeName().replace("byte", "char").replace("[]", " *");
  }

  @Test
  void theKernelsOfGeneratedProgramsCompileAndFuseNothing() {
    headers();
    int compiled = 0;
    for (int seed = 0; seed < Integer.getInteger("programs", 2); seed++) {
      IrModule plain =
          JavaFrontend.compile(RandomJava.generate(seed, 4), "Generated.java").module();
      IrModule module = seed % 2 == 0 ? plain : Passes.pipeline().apply(plain);
      for (Func function : module.functions()) {
        Slice slice = Slice.of(module, function);
        if (function.name().startsWith(RandomJava.CLASS_NAME) && slice.recursive().isEmpty()) {
          assertThat(PtxEntry.in(ptxOf(slice))).containsOnlyKeys("java_main");
          compiled++;
        }
      }
    }
    assertThat(compiled).isGreaterThan(3);
    IrModule module =
        JavaFrontend.compile(
                "class K { static float f(float a, float b) { return (a * b + a) / b; } }",
                "K.java")
            .module();
    assertThat(ptxOf(Slice.of(module, module.functions().get(0))))
        .contains("mul.rn.f32", "add.rn.f32", "div.rn.f32")
        .doesNotContain("fma", "ftz");
  }

  @Test
  void everyFunctionOfTheMathLibraryCompiles() {
    headers();
    String calls =
        Stream.of(
                "sin cos tan asin acos atan sinh cosh tanh exp expm1 log log10 log1p cbrt sqrt floor ceil rint abs"
                    .split(" ", -1))
            .map(name -> "Math." + name + "(d)")
            .collect(Collectors.joining(" + "));
    String source =
        """
        class K {
          static final double[] EDGES = {Double.NaN, Double.NEGATIVE_INFINITY};
          static double[] f(double d, float f, int i) {
            return new double[] {%s, Math.pow(d, EDGES[i]), Math.atan2(d, d), Math.hypot(d, d), d %% f, f %% f,
                Math.min(f, Float.POSITIVE_INFINITY), Math.max(d, 0), Math.fma(f, f, f), Math.abs(f),
                Double.doubleToRawLongBits(d * d), Float.intBitsToFloat(i), Long.bitCount((long) d)};
          }
        }
        """;
    IrModule module = JavaFrontend.compile(source.formatted(calls), "K.java").module();
    assertThat(PtxEntry.in(ptxOf(Slice.of(module, module.function("K.f").orElseThrow()))))
        .containsOnlyKeys("java_main");
  }

  private static String ptxOf(Slice slice) {
    return compile(
            CompiledFunction.source(slice, CudaQueue.LANGUAGE), CudaQueue.LANGUAGE.options(), 90)
        .ptx();
  }

  @ParameterizedTest
  @ValueSource(ints = {75, 90, 999})
  void parametersAreReadFromThePtxOfAnyGpu(int capability) {
    headers();
    String source =
        """
        __global__ void f(int *a, float b, bool c, short d, double e, float4 v) {}
        __global__ void g(int) {}
        __global__ void g(float) {}
        extern "C" __global__ void none() {}
        """;
    Nvrtc.Output output = compile(source, List.of(), capability);
    Map<String, PtxEntry> entries = PtxEntry.in(output.ptx());
    assertThat(entries).containsOnlyKeys("f", "_Z1gi", "_Z1gf", "none");
    assertThat(entries.get("f").parameters())
        .extracting(ByValue::bytes)
        .containsExactly(8, 4, 1, 2, 8, 16);
    assertThat(new String(output.image(), UTF_8).startsWith("\177ELF"))
        .isEqualTo(capability != 999);
    assertThatThrownBy(() -> compile("__global__ void f() { nowhere = 1; }", List.of(), capability))
        .hasMessageContainingAll("does not compile", "nowhere");
  }

  /** In a JVM of its own, since a process binds one driver. */
  @Test
  void theDriverIsCalledByItsRules() {
    Path source =
        Checkout.path("targets/src/test/resources/dev/flipbook/targets/internal/cuda/stand-in.c");
    run(
        Installed.program("gcc").toString(),
        "-shared",
        "-fPIC",
        "-I" + headers(),
        "-o",
        "libcuda.so.1",
        source.toString());
    run(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Djna.library.path=" + directory,
        "-cp",
        System.getProperty("java.class.path"),
        StandInSession.class.getName());
  }

  @Test
  void aJumpToTheNextRoundMayPassANewArray() {
    headers();
    IrModule module =
        JavaFrontend.compile(
                """
                class K {
                  static int f(int n) {
                    int sum = 0;
                    rows: for (int i = 0; i < n; i++) {
                      for (int j = 0; j < i; j++) { if (i * j == 6) continue rows; }
                      int[] row = new int[i + 1];
                      sum += row.length;
                    }
                    return sum;
                  }
                }
                """,
                "K.java")
            .module();
    assertThat(PtxEntry.in(ptxOf(Slice.of(module, module.functions().get(0)))))
        .containsOnlyKeys("java_main");
  }
}
