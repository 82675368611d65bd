package dev.flipbook.dump.read;

import dev.flipbook.dump.read.internal.query.Comparer;
import java.util.List;
import java.util.Optional;

/** Where two runs first differ, if they do. See {@link Run#compare}. */
public final class Comparison {
  private final Comparer.Result result;

  private final Comparer comparer;

  Comparison(Comparer comparer) {
    this.comparer = comparer;
    this.result = comparer.compare();
  }

  /**
   * Returns the steps at which the two compiles chose differently, the weightiest first: one
   * changed the IR and the other did not, or they left it further apart than they were given it.
   * Both runs must still be open.
   */
  public List<Decision> decisions() {
    return step().isEmpty() ? List.of() : comparer.decisions().stream().map(Decision::new).toList();
  }

  /** Returns the step at which the runs differ: the first run's, if it ran there. */
  public Optional<RunStep> step() {
    return inFirst()
        .filter(step -> step.skipReason().isEmpty())
        .or(this::inSecond)
        .or(this::inFirst);
  }

  /** Returns that step as the first run has it. */
  public Optional<RunStep> inFirst() {
    return Optional.ofNullable(result.first()).map(RunStep::new);
  }

  /** Returns that step as the second run has it. */
  public Optional<RunStep> inSecond() {
    return Optional.ofNullable(result.second()).map(RunStep::new);
  }

  /** Returns the change from the first run's IR after that step to the second run's. */
  public Optional<Change> change() {
    return Optional.ofNullable(result.change()).map(Change::new);
  }

  /**
   * Returns whether the runs differed before any step had made them differ. The step is then the
   * first that did something different in each.
   */
  public boolean inputsDiffer() {
    return result.inputsDiffer();
  }

  /**
   * If there is no {@link #step}, returns why the runs may differ all the same, and how to find
   * out.
   */
  public Optional<String> doubt() {
    return result.doubt();
  }

  /** Returns what explains or qualifies the result, such as that one run lacks the step. */
  public List<String> notes() {
    return result.notes();
  }
}
