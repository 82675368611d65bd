import dev.flipbook.targets.device.DeviceQueue;
import dev.flipbook.targets.device.Devices;
import dev.flipbook.targets.device.Kernel;
import dev.flipbook.targets.device.Memory;
import dev.flipbook.targets.device.Program;
import dev.flipbook.targets.device.Range;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Locale;

/** Takes turns with launch.c, so that both meet the same machine, and prints the medians. */
public class Launch {
  private static final String SOURCE = "__kernel void fill(__global int *a, int value) { a[get_global_id(0)] = value; }";
  private static final int ITEMS = 64;
  private static final int LAUNCHES = 2000;
  private static final int WARM_UP = 20;
  private static final int ROUNDS = 41;
  private static final double TARGET = 1.2;

  public static void main(String[] arguments) throws IOException {
    Process c = new ProcessBuilder(arguments[0], SOURCE).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    DeviceQueue queue = Devices.select("opencl:0").queue();
    System.out.println(queue.device());
    boolean met = true;
    try (PrintStream requests = new PrintStream(c.getOutputStream(), true);
        BufferedReader answers = c.inputReader();
        Program program = Program.build(queue, SOURCE);
        Memory memory = Memory.allocate(queue, Memory.Kind.DEVICE, ITEMS * Integer.BYTES)) {
      for (int batch : new int[] {1, 100}) {
        double[] ours = new double[WARM_UP + ROUNDS];
        double[] theirs = new double[ours.length];
        double[] ratios = new double[ours.length];
        for (int round = 0; round < ours.length; round++) {
          requests.println(LAUNCHES + " " + batch);
          theirs[round] = Double.parseDouble(answers.readLine());
          ours[round] = time(program.kernel("fill"), memory, batch);
          ratios[round] = ours[round] / theirs[round];
        }
        met &= median(ratios) <= TARGET;
        System.out.printf(Locale.ROOT, "waiting after every %3d: Flipbook %.2f us, C %.2f us, ratio %.2f (target %.1f)%n",
            batch, median(ours) / 1000, median(theirs) / 1000, median(ratios), TARGET);
      }
    }
    System.exit(met ? 0 : 1);
  }

  private static double time(Kernel kernel, Memory memory, int batch) {
    DeviceQueue queue = memory.queue();
    Range range = Range.of(ITEMS);
    long start = System.nanoTime();
    for (int i = 1; i <= LAUNCHES; i++) {
      queue.submit(kernel, range, memory, i);
      if (i % batch == 0) {
        queue.finish();
      }
    }
    return (double) (System.nanoTime() - start) / LAUNCHES;
  }

  private static double median(double[] rounds) {
    return Arrays.stream(rounds).skip(WARM_UP).sorted().toArray()[ROUNDS / 2];
  }
}
