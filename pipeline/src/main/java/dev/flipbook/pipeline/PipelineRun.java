package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.step.LiveRun;
import java.time.Duration;

/**
 * One compile, for instruments that judge it as a whole. It is the life of a {@linkplain
 * PassContext.Builder#name named} context, or else one call of an outermost pipeline. Steps that a
 * host pushes outside any pipeline belong to the life of their context.
 */
public abstract sealed class PipelineRun permits LiveRun {

  /** Called by the pass manager. */
  protected PipelineRun() {}

  /** Returns the context in which the run began. */
  public abstract PassContext context();

  /** Returns the time since the run began, by its context's clock. */
  public abstract Duration elapsed();

  /**
   * Returns whether an exception has left an outermost pipeline of the run, a step that has no
   * parent, or {@link PassContext#call}. One that a pass caught does not count.
   */
  public abstract boolean hasFailed();
}
