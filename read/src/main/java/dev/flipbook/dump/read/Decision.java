package dev.flipbook.dump.read;

import dev.flipbook.dump.read.internal.query.Decisions;
import java.util.Optional;

/** A step at which two compiles chose differently. See {@link Comparison#decisions}. */
public final class Decision {
  private final Decisions.Choice choice;

  Decision(Decisions.Choice choice) {
    this.choice = choice;
  }

  /** Returns the function or unit, as the first run names it. */
  public String unit() {
    return choice.unit().toString();
  }

  public String pass() {
    return choice.pass();
  }

  /** Returns the step of the first run, unless only the second has it. */
  public Optional<RunStep> inFirst() {
    return Optional.ofNullable(choice.steps().first()).map(RunStep::new);
  }

  /** Returns the step of the second run, unless only the first has it. */
  public Optional<RunStep> inSecond() {
    return Optional.ofNullable(choice.steps().second()).map(RunStep::new);
  }

  /**
   * Returns whether the step was given the same text of the unit in both runs. If their compilers
   * and options were the same too, the pass is not deterministic.
   */
  public boolean hasSameInput() {
    return choice.hasSameInput();
  }

  /** Returns how many instructions further apart the step left the two texts. */
  public int growth() {
    return choice.growth();
  }
}
