package dev.flipbook.benchmarks;

/** What JMH measured for one step. */
public final class StepCost {
  private final long number;
  private final String key;
  private final double nanos;
  private final double errorNanos;
  private final double bytes;

  StepCost(long number, String key, double nanos, double errorNanos, double bytes) {
    this.number = number;
    this.key = key;
    this.nanos = nanos;
    this.errorNanos = errorNanos;
    this.bytes = bytes;
  }

  /** Returns the step's number, which is that of its dump. */
  public long number() {
    return number;
  }

  /** Returns the pass and its occurrence, such as {@code dce#2}. */
  public String key() {
    return key;
  }

  /** Returns the mean time of one run. */
  public double nanos() {
    return nanos;
  }

  /** Returns half the width of the mean's 99.9% confidence interval. */
  public double errorNanos() {
    return errorNanos;
  }

  /** Returns the bytes that one run allocates on its own thread. */
  public double bytes() {
    return bytes;
  }
}
