import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Times a workload with and without Flipbook, in alternating runs.
 *
 * <p>Arguments: a class that consumes watching options (none means no Flipbook at all), the
 * options, and the seconds to spend, of which the first fifth warms up.
 */
public final class Overhead {
  private Overhead() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    @SuppressWarnings("unchecked")
    Consumer<String> work =
        (Consumer<String>) Class.forName(arguments[0]).getConstructor().newInstance();
    String flags = arguments[1];
    long start = System.nanoTime();
    long budget = Long.parseLong(arguments[2]) * 1_000_000_000;
    PrintStream err = System.err;
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    List<Double> plain = new ArrayList<>();
    List<Double> ratios = new ArrayList<>();
    try {
      do {
        work.accept("");
        work.accept(flags);
      } while (System.nanoTime() - start < budget / 5);
      while (ratios.size() < 2 || System.nanoTime() - start < budget) {
        boolean plainFirst = ratios.size() % 2 == 0;
        double first = millis(work, plainFirst ? "" : flags);
        double second = millis(work, plainFirst ? flags : "");
        plain.add(plainFirst ? first : second);
        ratios.add(Math.log(plainFirst ? second / first : first / second));
      }
    } catch (RuntimeException | Error e) {
      // Otherwise it stays silent, for the reports that come at exit.
      System.setErr(err);
      throw e;
    }
    int pairs = ratios.size();
    // Medians, because a collection or a compilation lands on one side of a pair.
    Collections.sort(ratios);
    Collections.sort(plain);
    int rank = Math.max(0, (int) (pairs / 2.0 - 0.98 * Math.sqrt(pairs)));
    System.out.printf(
        Locale.ROOT,
        "%d pairs; %.0f ms without; with %s %+.1f%% (95%% interval %+.1f to %+.1f)%n",
        pairs,
        plain.get(pairs / 2),
        flags,
        100 * Math.expm1((ratios.get(pairs / 2) + ratios.get((pairs - 1) / 2)) / 2),
        100 * Math.expm1(ratios.get(rank)),
        100 * Math.expm1(ratios.get(pairs - 1 - rank)));
  }

  private static double millis(Consumer<String> work, String flags) {
    long start = System.nanoTime();
    work.accept(flags);
    return (System.nanoTime() - start) / 1e6;
  }
}
