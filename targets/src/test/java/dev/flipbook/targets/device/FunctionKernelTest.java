package dev.flipbook.targets.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.frontend.JavaFrontend;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Interpreter;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Outcome;
import dev.flipbook.ir.internal.ModuleAdapter;
import dev.flipbook.passes.Passes;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.targets.internal.Slice;
import dev.flipbook.targets.internal.backend.Driver;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.RandomJava;
import dev.flipbook.testing.SampleArguments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares functions on a device with the interpreter. */
class FunctionKernelTest {
  private static final int PROGRAMS = Integer.getInteger("programs", LongTests.areOn() ? 3 : 1);

  /** Returns how many calls were compared. */
  private static int compare(IrModule module, Func function, int samples) {
    Interpreter interpreter = new Interpreter(module).withLimits(1_000_000, 500);
    Class<?>[] types =
        function.parameters().stream()
            .map(each -> each.type().javaClass())
            .toArray(Class<?>[]::new);
    int compared = 0;
    try (Program program = Program.build(TestDevices.queue("device"), module)) {
      Kernel kernel = program.kernel(function.name());
      for (int sample = 0; sample < samples; sample++) {
        Object[] ours = SampleArguments.of(types, sample);
        Object[] theirs = SampleArguments.of(types, sample);
        String given = Arrays.deepToString(ours);
        Outcome expected = interpreter.call(function.name(), theirs);
        if (!(expected instanceof Outcome.GaveUp)) {
          assertThat(kernel.call(ours) + Arrays.deepToString(ours))
              .as("%s on %s", function, given)
              .isEqualTo(expected + Arrays.deepToString(theirs));
          compared++;
        }
      }
    }
    return compared;
  }

  @Test
  void generatedProgramsAgree() {
    int compared = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      IrModule plain =
          JavaFrontend.compile(RandomJava.generate(seed, 4), "Generated.java").module();
      IrModule module = seed % 2 == 0 ? plain : Passes.pipeline().apply(plain);
      for (Func function : module.functions()) {
        Slice slice = Slice.of(module, function);
        if (function.name().startsWith(RandomJava.CLASS_NAME)
            && slice.recursive().isEmpty()
            && !slice.isApproximate()) {
          compared += compare(module, function, 40);
        }
      }
    }
    assertThat(compared).isGreaterThan(40);
  }

  @Test
  void arithmeticAgreesAtTheEdges() {
    IrModule module =
        TestDevices.compile(
            """
            static double[] edges(int i, int j, long k, long l, float f, float g, double d, double e, char c, boolean b) {
              double[] r = new double[26];
              r[0] = i + j; r[1] = i * j; r[2] = j == 0 ? 0 : i / j; r[3] = j == 0 ? 0 : i % j;
              r[4] = (int) (k * l); r[5] = l == 0 ? 0 : k / l; r[6] = i << j; r[7] = k >>> j;
              r[8] = f / g; r[9] = f * g + f; r[10] = d * e + d; r[11] = d % e; r[12] = f % g;
              r[13] = (int) f; r[14] = (long) d; r[15] = (float) k; r[16] = (float) d;
              r[17] = Math.min(d, e); r[18] = Math.max(f, g); r[19] = Math.sqrt(d);
              r[20] = Math.rint(d); r[21] = d % Double.POSITIVE_INFINITY; r[22] = Math.abs(i);
              r[23] = b ? c : (byte) c; r[24] = Long.numberOfLeadingZeros(k); r[25] = Math.floor(e);
              return r;
            }
            """);
    assertThat(compare(module, module.function("T.edges").orElseThrow(), 1000)).isEqualTo(1000);
  }

  @Test
  void tablesNewArraysAndArgumentsMix() {
    IrModule module =
        IrModule.parse(
            """
            table @kernel: int[] = [1, -2, 3]
            func @global(%local: int, %half: int[]) -> int[] {
              %size: int = rem %local, 4
              %fresh: int[] = new %size
              %one: boolean = eq %size, 1
              %two: boolean = eq %size, 2
              %uchar: int[] = select %one, @kernel, %fresh
              %M_PI: int[] = select %two, %half, %uchar
              %odd: boolean = gt %local, 4
              if %odd {
                %last: int = load %half, 3
                store %M_PI, 0, %last
              }
              return %M_PI
            }
            """,
            "odd.ir");
    assertThat(compare(module, module.functions().get(0), 200)).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"host", "device"})
  void workItemsGetTheirIndexAndTheLowestTrapWins(String filter) {
    DeviceQueue queue = TestDevices.queue(filter);
    IrModule module =
        TestDevices.compile(
            "static void f(int x, int y, int z, int[] a, int bad) { int i = x * 6 + y * 2 + z; a[i] = (100 * x + 10 * y + z) / (i == bad ? 0 : 1); }");
    try (Program program = Program.build(queue, module);
        Tensor<int[]> tensor = Tensor.zeros(queue, Memory.Kind.SHARED, int[].class, 2, 3, 2)) {
      Kernel kernel = program.kernel("f");
      Range range = Range.of(2, 3, 2);
      assertThat(kernel.call(range, new int[5], 3)).hasToString("trap: ArithmeticException");
      assertThat(kernel.call(range, new int[5], 7))
          .hasToString("trap: ArrayIndexOutOfBoundsException");
      queue.submit(kernel, range, tensor, -1);
      assertThat(tensor.toArray())
          .containsExactly(0, 1, 10, 11, 20, 21, 100, 101, 110, 111, 120, 121);
      assertThatThrownBy(() -> queue.submit(kernel, range, tensor, 0))
          .isInstanceOf(KernelSubmitException.class)
          .hasMessageEndingWith("trap: ArithmeticException");
      assertThatThrownBy(() -> kernel.call(Range.of(1 << 16, 1 << 15, 1), tensor, 0))
          .isInstanceOf(InvalidRangeException.class)
          .hasMessageContaining("more than 2147483647 work-items");
      assertThatThrownBy(() -> kernel.call(range, new long[12], 0))
          .hasMessageEndingWith("int[] a can't take long[]");
    }
  }

  @Test
  void whatADeviceCannotFinishIsReported() {
    IrModule module =
        TestDevices.compile(
            "static int spin(int n) { while (n != 1) n += 2; return new long[Integer.MAX_VALUE].length; }"
                + "static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }");
    try (Program program = Program.build(TestDevices.queue("device"), module)) {
      assertThat(program.kernel("spin").withLimits(1000, 1).call(0).toString())
          .contains("limit of 1000");
      assertThat(program.kernel("spin").call(1).toString()).contains("heap");
      assertThatThrownBy(() -> program.kernel("down"))
          .isInstanceOf(ProgramBuildException.class)
          .hasMessageContaining("T.down is recursive");
    }
  }

  @Test
  void sampleCallsOnTheDeviceAreThoseOfTheInterpreter() {
    IrModule module =
        TestDevices.compile(
            "static int f(int[] a, int b) { return a[1] /= b; } static int down(int n) { return n <= 0 ? 0 : down(n / 2); }");
    List<String> warnings = new ArrayList<>();
    try (PassContext context = PassContext.builder().warnings(warnings::add).build()) {
      assertThat(context.call(() -> new DeviceSamples(TestDevices.queue("device")).run(module, 1)))
          .isNotEmpty()
          .isEqualTo(new ModuleAdapter().run(module, 1));
    }
    assertThat(warnings).singleElement().asString().contains("interprets T.down");
  }

  @Test
  void checkEachKeepsFloatsOffADeviceThatRoundsThemItsOwnWay() {
    IrModule module =
        JavaFrontend.compile(
                "class T { static boolean f(float a) { return a > 0; } static double g(double a) { return a / 3; } }",
                "T.java")
            .module();
    Slice floats = Slice.of(module, module.function("T.f").orElseThrow());
    Slice doubles = Slice.of(module, module.function("T.g").orElseThrow());
    Driver.Language exact = new Driver.Language("C", "", List.of(), true);
    Driver.Language inexact = new Driver.Language("C", "", List.of(), false);
    assertThat(DeviceSamples.whyNotOnDevice(floats, inexact)).contains("rounds floats its own way");
    assertThat(DeviceSamples.whyNotOnDevice(floats, exact)).isEmpty();
    assertThat(DeviceSamples.whyNotOnDevice(doubles, inexact)).isEmpty();
  }
}
