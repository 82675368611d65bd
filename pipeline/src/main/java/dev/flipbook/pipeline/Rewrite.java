package dev.flipbook.pipeline;

import java.util.List;
import java.util.function.Supplier;

/**
 * One single change that a pass is about to make, as {@link PassInstrument#shouldRewrite} gets it.
 * Its step, {@link #position}, {@link #kind} and {@link #occurrence} identify it, whatever the
 * threads.
 */
public abstract class Rewrite {
  private final List<Integer> position;
  private final String kind;
  private final long occurrence;
  private final Supplier<String> description;

  /** Called by the pass manager. */
  protected Rewrite(
      List<Integer> position, String kind, long occurrence, Supplier<String> description) {
    this.position = position;
    this.kind = kind;
    this.occurrence = occurrence;
    this.description = description;
  }

  /**
   * Returns the index of the unit of {@link Scope#map} on which the pass is working. The list is
   * empty outside {@code map}, and longer if calls of it nest.
   */
  public List<Integer> position() {
    return position;
  }

  /** Returns what sort of change this is, such as {@code div-to-shift}. */
  public String kind() {
    return kind;
  }

  /** Returns which rewrite of this kind it is at this position in the step, from 1. */
  public long occurrence() {
    return occurrence;
  }

  /** Returns what is to be changed, in the pass's words. It may be called only during the hook. */
  public String description() {
    return description.get();
  }

  /** Returns the kind and the occurrence, as in {@code div-to-shift#3}. */
  @Override
  public String toString() {
    return kind + "#" + occurrence;
  }
}
