import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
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
    } finally {
      System.setErr(err);
    }
    int pairs = ratios.size();
    double mean = ratios.stream().mapToDouble(r -> r).sum() / pairs;
    double variance = ratios.stream().mapToDouble(r -> (r - mean) * (r - mean)).sum() / (pairs - 1);
    System.out.printf(
        Locale.ROOT,
        "%d pairs; %.0f ms without; with %s %+.1f%% (standard error %.1f)%n",
        pairs,
        plain.stream().sorted().toList().get(pairs / 2),
        flags,
        100 * Math.expm1(mean),
        100 * Math.sqrt(variance / pairs));
  }

  private static double millis(Consumer<String> work, String flags) {
    long start = System.nanoTime();
    work.accept(flags);
    return (System.nanoTime() - start) / 1e6;
  }
}
