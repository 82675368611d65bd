package dev.flipbook.targets.hls;

import dev.flipbook.pipeline.InputException;
import java.time.Duration;

/**
 * What to synthesize for, and how long and how many at once. Immutable. A value out of range gets
 * an {@link InputException} at once.
 */
public final class SynthesisConfig {
  private static final double VITIS_UNCERTAINTY = 0.27;

  private final String part;
  private final double clock;
  private final double uncertainty;
  private final Duration timeout;
  private final int jobs;

  /** Chooses a Zynq 7020 at 10 ns, half an hour for each task, and up to four tasks at once. */
  public SynthesisConfig() {
    this(
        "xc7z020-clg400-1",
        10,
        VITIS_UNCERTAINTY,
        Duration.ofMinutes(30),
        Math.min(4, Runtime.getRuntime().availableProcessors()));
  }

  private SynthesisConfig(
      String part, double clock, double uncertainty, Duration timeout, int jobs) {
    require(!part.isBlank(), "the part must have a name");
    require(clock >= 0.5 && clock <= 1000, "the clock period must be from 0.5 to 1000 ns");
    require(
        uncertainty >= 0 && uncertainty <= 0.9, "the clock's uncertainty must be from 0 to 0.9");
    require(timeout.compareTo(Duration.ZERO) > 0, "the timeout must be positive");
    require(jobs >= 1 && jobs <= 1024, "the number of jobs must be from 1 to 1024");
    this.part = part;
    this.clock = clock;
    this.uncertainty = uncertainty;
    this.timeout = timeout;
    this.jobs = jobs;
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new InputException(rule);
    }
  }

  /** Returns a copy for this chip, such as {@code xcu250-figd2104-2L-e}. */
  public SynthesisConfig withPart(String part) {
    return new SynthesisConfig(part, clock, uncertainty, timeout, jobs);
  }

  /** Returns a copy with this clock period, from 0.5 to 1,000 nanoseconds. */
  public SynthesisConfig withClock(double nanoseconds) {
    return new SynthesisConfig(part, nanoseconds, uncertainty, timeout, jobs);
  }

  /**
   * Returns a copy that keeps this share of each cycle, up to 0.9, free for routing. The default is
   * 0.27.
   */
  public SynthesisConfig withUncertainty(double share) {
    return new SynthesisConfig(part, clock, share, timeout, jobs);
  }

  /** Returns a copy that stops Vitis after this time on one task. */
  public SynthesisConfig withTimeout(Duration timeout) {
    return new SynthesisConfig(part, clock, uncertainty, timeout, jobs);
  }

  /** Returns a copy that synthesizes up to this many tasks at once. */
  public SynthesisConfig withJobs(int jobs) {
    return new SynthesisConfig(part, clock, uncertainty, timeout, jobs);
  }

  /** Returns the chip. */
  public String part() {
    return part;
  }

  /** Returns the clock period, in nanoseconds. */
  public double clock() {
    return clock;
  }

  /** Returns the share of each cycle that is kept free for routing. */
  public double uncertainty() {
    return uncertainty;
  }

  /** Returns the time allowed for one task. */
  public Duration timeout() {
    return timeout;
  }

  /** Returns how many tasks are synthesized at once. */
  public int jobs() {
    return jobs;
  }
}
