package dev.flipbook.instruments.bisect.trial;

import java.util.List;
import java.util.Optional;

/**
 * One run of the program under a plan. Whatever a pass should not depend on, but may, is to differ
 * from one trial to the next, so that it can't go hand in hand with the plan.
 */
public interface Trial {
  Verdict verdict();

  /** Returns the optional steps, if the plan was {@link Plan#ALL}. */
  Recording recording();

  /** Returns in how many compiles it came to an optional step. */
  int compiles();

  /** Returns what its steps produced, in the order in which they ended. */
  List<StepOutput> outputs();

  /** Returns a diff or a sentence on what the focus did, or nothing if it was not reached. */
  String effect();

  /** Like {@link #effect}, but shows how the output of the focus differs from this text. */
  String effectSince(String before, String name);

  /** Returns the IR after the focus, if that step ended and the IR can be printed. */
  Optional<String> output();

  /** Returns whether the focus ended without a failure. */
  boolean focusEnded();

  /** Returns the rewrites that the focus asked about, refused or not, in the order asked. */
  List<RecordedRewrite> rewrites();

  /** Returns the last lines that the program printed. */
  String printed();
}
