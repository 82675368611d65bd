import dev.flipbook.frontend.JavaFrontend;
import dev.flipbook.ir.IrModule;
import dev.flipbook.passes.Passes;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.targets.device.DeviceContext;
import dev.flipbook.targets.device.DeviceQueue;
import dev.flipbook.targets.device.Kernel;
import dev.flipbook.targets.device.Memory;
import dev.flipbook.targets.device.Program;
import dev.flipbook.targets.device.Range;
import dev.flipbook.targets.device.Tensor;
import dev.flipbook.trace.Domain;
import dev.flipbook.trace.Task;
import dev.flipbook.trace.TraceInstrument;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Optimizes Heat.java, iterates it on a device, and compares the plate with the JVM's. The trace
 * and the statistics go to the directory jacobi_trace.
 *
 * <pre>
 * javac -cp cli/target/flipbook.jar -d classes examples/jacobi/*.java
 * java -cp cli/target/flipbook.jar:classes Jacobi examples/jacobi/Heat.java opencl:cpu
 * </pre>
 */
public class Jacobi {
  private static final int SIDE = 130;
  private static final int SWEEPS = 200;

  public static void main(String[] arguments) {
    if (arguments.length != 2) {
      System.err.println("usage: Jacobi Heat.java FILTER");
      System.exit(2);
    }
    TraceInstrument trace =
        TraceInstrument.builder(Path.of("jacobi_trace")).formats("csv", "pftrace").statistics().kernels().build();
    double[] plate;
    try (PassContext passes = PassContext.builder().optLevel(2).instruments(trace).enter();
        DeviceContext device = DeviceContext.open(arguments[1])) {
      IrModule source = JavaFrontend.compile(List.of(Path.of(arguments[0]))).module();
      plate = onDevice(device.queue(), Passes.pipeline().apply(source));
    }
    if (!Arrays.equals(plate, onJvm())) {
      System.out.println("the plate differs from the JVM's");
      System.exit(1);
    }
    System.out.println("all " + plate.length + " cells equal the JVM's");
  }

  private static double[] hotAtTheTop() {
    double[] plate = new double[SIDE * SIDE];
    Arrays.fill(plate, 0, SIDE, 100);
    return plate;
  }

  private static double[] onDevice(DeviceQueue queue, IrModule module) {
    try (Program program = Program.build(queue, module);
        Tensor<double[]> a = Tensor.of(queue, Memory.Kind.DEVICE, hotAtTheTop(), SIDE, SIDE);
        Tensor<double[]> b = Tensor.of(queue, Memory.Kind.DEVICE, hotAtTheTop(), SIDE, SIDE)) {
      Kernel relax = program.kernel("relax");
      Range inside = Range.of(SIDE - 2, SIDE - 2);
      try (Task task = Domain.create("jacobi").task("sweeps")) {
        for (int sweep = 0; sweep < SWEEPS; sweep += 2) {
          queue.submit(relax, inside, a, b, SIDE);
          queue.submit(relax, inside, b, a, SIDE);
        }
      }
      System.out.println(SWEEPS + " sweeps on " + queue.device().filter() + "; the last moved a cell by " + program.kernel("change").call(b, a));
      return a.toArray();
    }
  }

  private static double[] onJvm() {
    double[][] plates = {hotAtTheTop(), hotAtTheTop()};
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      for (int row = 0; row < SIDE - 2; row++) {
        for (int column = 0; column < SIDE - 2; column++) {
          Heat.relax(row, column, plates[sweep % 2], plates[1 - sweep % 2], SIDE);
        }
      }
    }
    return plates[SWEEPS % 2];
  }
}
