package dev.flipbook.pipeline;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/** What an instrument wants the manager to collect. What nobody asks for costs nothing. */
public final class Needs {
  private static final int OCCURRENCE_BIT = 1 << 30;
  private static final int EACH_STEP_BIT = 1 << 29;

  /** What every instrument gets, unless it says that it can do without. */
  private static final int USUAL = OCCURRENCE_BIT | EACH_STEP_BIT;

  /** Only the hooks. */
  public static final Needs NOTHING = new Needs(USUAL, List.of());

  /** {@link Step#selfNanos} and the other times of a step. */
  public static final Needs TIME = new Needs(USUAL | 1, List.of());

  /** {@link Step#changed}. A mutable IR is then printed around every step. */
  public static final Needs CHANGED = new Needs(USUAL | 2, List.of());

  /** {@link Step#input}. A mutable IR is then printed before every step. */
  public static final Needs INPUT = new Needs(USUAL | 4, List.of());

  /** {@link Step#statistics}. */
  public static final Needs STATISTICS = new Needs(USUAL | 8, List.of());

  /** {@link Step#remarks}. */
  public static final Needs REMARKS = new Needs(USUAL | 16, List.of());

  /** {@link Step#tasks}. */
  public static final Needs TASKS = new Needs(USUAL | 32, List.of());

  /** {@link PassInstrument#afterAnalysis}. */
  public static final Needs ANALYSES = new Needs(USUAL | 64, List.of());

  /** {@link PassInstrument#shouldRewrite} and {@link Step#rewrites}. */
  public static final Needs REWRITES = new Needs(USUAL | 128, List.of());

  /** {@link Step#pipelineRun} and {@link PassInstrument#afterRun}. */
  public static final Needs RUNS = new Needs(USUAL | 256, List.of());

  private final int bits;
  private final List<LongSupplier> meters;

  private Needs(int bits, List<LongSupplier> meters) {
    this.bits = bits;
    this.meters = meters;
  }

  /**
   * Asks for a rising count, such as allocated bytes, to be read on the step's thread around its
   * body alone. {@link Step#self} and {@link Step#total} give the amounts.
   */
  public static Needs meter(LongSupplier meter) {
    return new Needs(USUAL, List.of(meter));
  }

  /** Returns these needs and the others. */
  public Needs and(Needs other) {
    if (other.meters.isEmpty()) {
      return new Needs(bits | other.bits, meters);
    }
    Set<LongSupplier> all = new LinkedHashSet<>(meters);
    all.addAll(other.meters);
    return new Needs(bits | other.bits, List.copyOf(all));
  }

  /**
   * Returns these needs, for an instrument that never reads {@link Step#occurrence} and never gives
   * {@link Step#matches} a {@code #}. Counting takes memory for every unit that is ever named, so
   * if all of a run's instruments say this, nothing is counted.
   */
  public Needs exceptOccurrences() {
    return new Needs(bits & ~OCCURRENCE_BIT, meters);
  }

  /**
   * Returns these needs, for an instrument that only adds up what was measured. It reads no step's
   * number or occurrence and no IR, and its hooks are shorter than a reading of the clock. If all
   * instruments say this, threads share no counter, and no clock is stopped for a hook.
   */
  public Needs sumsOnly() {
    return new Needs(bits & ~USUAL, meters);
  }

  /** Returns whether these needs include any of the others' constants. */
  public boolean has(Needs others) {
    return (bits & others.bits & ~USUAL) != 0;
  }

  /** Returns whether {@link #exceptOccurrences} holds. */
  public boolean isExceptOccurrences() {
    return (bits & OCCURRENCE_BIT) == 0;
  }

  /** Returns whether {@link #sumsOnly} holds. */
  public boolean isSumsOnly() {
    return (bits & EACH_STEP_BIT) == 0;
  }

  /** Returns the {@linkplain #meter meters}. */
  public List<LongSupplier> meters() {
    return meters;
  }
}
