package dev.flipbook.dump;

import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import org.jspecify.annotations.Nullable;

/**
 * Where the steps of one run go: to a directory at once, or into memory in case they are wanted.
 */
interface RunSink {
  /** Takes a step's input. Returns null if the run has ended. */
  @Nullable Ending begin(Step step, IrView input);

  void skip(Step step, SkipReason reason);

  void reject(Step step, StepRejectedException verdict);

  /** Says that the run has failed, which no step may have done. */
  default void noteFailure() {}

  /** Says that dumping has failed, in this run or in another of the same instrument. */
  default void noteError() {}

  /** Says that no more steps will begin. Those that have begun may still end. */
  void end();

  /** A step that has begun. Exactly one of these is called. */
  interface Ending {
    void finish(IrView output);

    void fail(Throwable cause);
  }
}
