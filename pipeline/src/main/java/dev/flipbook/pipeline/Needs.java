package dev.flipbook.pipeline;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/** What an instrument wants the manager to collect. What nobody asks for costs nothing. */
public final class Needs {
  /** Only the hooks. */
  public static final Needs NOTHING = new Needs(0, List.of());

  /** {@link Step#selfNanos} and the other times of a step. */
  public static final Needs TIME = new Needs(1, List.of());

  /** {@link Step#changed}. A mutable IR is then printed around every step. */
  public static final Needs CHANGED = new Needs(2, List.of());

  /** {@link Step#input}. A mutable IR is then printed before every step. */
  public static final Needs INPUT = new Needs(4, List.of());

  /** {@link Step#statistics}. */
  public static final Needs STATISTICS = new Needs(8, List.of());

  /** {@link Step#remarks}. */
  public static final Needs REMARKS = new Needs(16, List.of());

  /** {@link Step#tasks}. */
  public static final Needs TASKS = new Needs(32, List.of());

  private final int bits;
  final List<LongSupplier> meters;

  private Needs(int bits, List<LongSupplier> meters) {
    this.bits = bits;
    this.meters = meters;
  }

  /**
   * Asks for a rising count, such as allocated bytes, to be read on the step's thread around its
   * body alone. {@link Step#self} and {@link Step#total} give the amounts.
   */
  public static Needs meter(LongSupplier meter) {
    return new Needs(0, List.of(meter));
  }

  /** Returns these needs and the others. */
  public Needs and(Needs other) {
    Set<LongSupplier> all = new LinkedHashSet<>(meters);
    all.addAll(other.meters);
    return new Needs(bits | other.bits, List.copyOf(all));
  }

  boolean has(Needs need) {
    return (bits & need.bits) != 0;
  }
}
