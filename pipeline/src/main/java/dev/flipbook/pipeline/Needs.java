package dev.flipbook.pipeline;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/** What an instrument wants the manager to collect. What nobody asks for costs nothing. */
public final class Needs {
  /** Every constant has this bit, since an instrument need not ask for occurrences. */
  private static final int OCCURRENCES = 1 << 30;

  /** Only the hooks. */
  public static final Needs NOTHING = new Needs(OCCURRENCES, List.of());

  /** {@link Step#selfNanos} and the other times of a step. */
  public static final Needs TIME = new Needs(OCCURRENCES | 1, List.of());

  /** {@link Step#changed}. A mutable IR is then printed around every step. */
  public static final Needs CHANGED = new Needs(OCCURRENCES | 2, List.of());

  /** {@link Step#input}. A mutable IR is then printed before every step. */
  public static final Needs INPUT = new Needs(OCCURRENCES | 4, List.of());

  /** {@link Step#statistics}. */
  public static final Needs STATISTICS = new Needs(OCCURRENCES | 8, List.of());

  /** {@link Step#remarks}. */
  public static final Needs REMARKS = new Needs(OCCURRENCES | 16, List.of());

  /** {@link Step#tasks}. */
  public static final Needs TASKS = new Needs(OCCURRENCES | 32, List.of());

  /** {@link PassInstrument#afterAnalysis}. */
  public static final Needs ANALYSES = new Needs(OCCURRENCES | 64, List.of());

  /** {@link PassInstrument#shouldRewrite} and {@link Step#rewrites}. */
  public static final Needs REWRITES = new Needs(OCCURRENCES | 128, List.of());

  /** {@link Step#pipelineRun} and {@link PassInstrument#afterRun}. */
  public static final Needs RUNS = new Needs(OCCURRENCES | 256, List.of());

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
    return new Needs(OCCURRENCES, List.of(meter));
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
   * if all of a run's instruments say this, steps that have a unit are not counted.
   */
  public Needs exceptOccurrences() {
    return new Needs(bits & ~OCCURRENCES, meters);
  }

  boolean has(Needs need) {
    return (bits & need.bits & ~OCCURRENCES) != 0;
  }

  boolean hasOccurrences() {
    return (bits & OCCURRENCES) != 0;
  }

  List<LongSupplier> meters() {
    return meters;
  }
}
