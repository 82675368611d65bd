package dev.flipbook.dump.read.internal.build;

import dev.flipbook.dump.read.internal.build.RunPair.PassCost;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * How much the time of a pass differs between two builds by chance. Each was measured once, so the
 * measure is how much all passes on all runs differ, most of which no patch has touched.
 */
final class Noise {
  /**
   * A hundred passes are judged at once, so a usual limit of two or three would raise false alarms.
   */
  private static final double DEVIATIONS = 4;

  /**
   * A share of the ratios lies within the spread. It is more than a normal deviation holds, since
   * the tails are long.
   */
  private static final double SHARE = 0.9;

  private static final double LEAST_SPREAD = 0.05;

  /** One pause of the scheduler or the garbage collector, which may fall on any pass. */
  private static final double PAUSE_NANOS = 10e6;

  private final double drift;
  private final double spread;

  Noise(Stream<PassCost> all) {
    double[] ratios =
        all.filter(cost -> cost.firstNanos() > 0 && cost.secondNanos() > 0)
            .mapToDouble(cost -> Math.log((double) cost.secondNanos() / (double) cost.firstNanos()))
            .sorted()
            .toArray();
    double median = ratios.length == 0 ? 0 : ratios[ratios.length / 2];
    double[] deviations =
        Arrays.stream(ratios).map(ratio -> Math.abs(ratio - median)).sorted().toArray();
    drift = Math.abs(Math.expm1(median));
    spread =
        Math.max(
            LEAST_SPREAD,
            ratios.length == 0 ? 0 : deviations[(int) (SHARE * (deviations.length - 1))]);
  }

  /** Returns whether the sums of one pass's times, over the runs, differ by no more than chance. */
  boolean covers(List<PassCost> runs) {
    double difference =
        runs.stream().mapToLong(cost -> cost.secondNanos() - cost.firstNanos()).sum();
    double total = runs.stream().mapToLong(PassCost::firstNanos).sum();
    double squares =
        runs.stream()
            .mapToDouble(
                cost -> Math.pow((double) Math.min(cost.firstNanos(), cost.secondNanos()), 2))
            .sum();
    // A machine that was slower during one build makes all of its passes slower.
    return Math.abs(difference)
        <= DEVIATIONS * spread * Math.sqrt(squares) + (drift + LEAST_SPREAD) * total + PAUSE_NANOS;
  }
}
