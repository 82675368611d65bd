package dev.flipbook.dump.read;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where two runs first differ, if they do. See {@link Run#compare}. */
public final class Comparison {
  private final @Nullable RunStep first;
  private final @Nullable RunStep second;
  private final @Nullable Change change;
  private final boolean inputsDiffer;
  private final List<String> notes;

  Comparison(
      @Nullable RunStep first,
      @Nullable RunStep second,
      @Nullable Change change,
      boolean inputsDiffer,
      List<String> notes) {
    this.first = first;
    this.second = second;
    this.change = change;
    this.inputsDiffer = inputsDiffer;
    this.notes = List.copyOf(notes);
  }

  /** Returns the step at which the runs differ: the first run's, if it ran there. */
  public Optional<RunStep> step() {
    boolean ranInFirst = first != null && first.skipReason().isEmpty();
    return Optional.ofNullable(ranInFirst || second == null ? first : second);
  }

  /** Returns that step as the first run has it. */
  public Optional<RunStep> inFirst() {
    return Optional.ofNullable(first);
  }

  /** Returns that step as the second run has it. */
  public Optional<RunStep> inSecond() {
    return Optional.ofNullable(second);
  }

  /** Returns the change from the first run's IR after that step to the second run's. */
  public Optional<Change> change() {
    return Optional.ofNullable(change);
  }

  /**
   * Returns whether the runs differed before any step had made them differ. The step is then the
   * first that did something different in each.
   */
  public boolean inputsDiffer() {
    return inputsDiffer;
  }

  /** Returns what explains or qualifies the result, such as that one run lacks the step. */
  public List<String> notes() {
    return notes;
  }
}
