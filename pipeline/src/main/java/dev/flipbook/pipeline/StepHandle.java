package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.internal.step.HostStep;
import dev.flipbook.pipeline.internal.step.ThreadState;
import java.util.function.Supplier;

/**
 * A step of a compiler that runs its own passes and pushes the events to a context.
 *
 * <pre>{@code
 * StepHandle step = context.ask(info, unit, null, () -> ir);
 * if (step.isAllowed()) {
 *   step.run(() -> ir, () -> transform(ir));
 * }
 * }</pre>
 *
 * <p>A host that gets events calls {@link #begin}, and then {@link #end} or {@link #fail}. Handles
 * may end in any order and on any thread, and only the first ending counts. A supplier is called on
 * the spot or never, and returns null if there is no IR. Closing the context fails the handles that
 * are still open.
 *
 * <h2>What to call if your compiler does it otherwise</h2>
 *
 * <ul>
 *   <li>Only tells you that a pass started or ended: Call {@code begin}, and later {@code end} or
 *       {@code fail}, in the place of {@code run}. Steps may end in any order, and on any thread.
 *   <li>Has no IR at some point: Let the supplier return {@code null}.
 *   <li>Knows that nothing changed: Call {@code endUnchanged}, and Flipbook need not compare.
 *   <li>Learns a pass's outcome later: Call {@code stopClock} now, and {@code end} then.
 *   <li>Decides not to run a pass after asking: Call {@code skip(reason)}.
 *   <li>Has several passes for a job that must be done: Declare them {@code asEssential()}. {@code
 *       bisect} never skips them, but a user can {@code disable} one.
 *   <li>Has phases, or loops of passes: Call {@code context.beginGroup(name, parent, ir)}, then
 *       {@code nextRound()} for each round, and {@code end}. The timing tree then has their shape.
 *   <li>Has a pass that needs another: Give {@code ask} the other's handle as a prerequisite. The
 *       pass is then skipped whenever that one is.
 *   <li>Needs an adapter, in a context that it did not build: Call {@code
 *       PassContext.current().addAdapter(adapter)}.
 *   <li>Uses threads: Give each function its own unit, and hand the context to the worker threads.
 *   <li>Ends before its JVM does, so that reports at exit would be late: Give it a context of its
 *       own, from {@code PassContext.builder().ignoreOutsideFlags().flags(Flags.fromOutside())},
 *       and close that at the end.
 * </ul>
 */
public final class StepHandle {
  private final HostStep step;

  StepHandle(HostStep step) {
    this.step = step;
  }

  /** Returns whether the host should run the pass. */
  public boolean isAllowed() {
    return step.isAllowed();
  }

  /**
   * Begins the step, runs the pass, and ends or fails the step. What the pass throws is thrown on.
   *
   * @throws IllegalStateException if the step is not allowed, or has begun
   */
  public void run(Supplier<?> ir, Runnable pass) {
    begin(ir);
    try {
      pass.run();
    } catch (Throwable e) {
      fail(e);
      throw e;
    }
    end(ir);
  }

  /**
   * Says that the host, having been allowed to run the pass, chose not to. Does nothing if the step
   * has begun or was skipped.
   */
  public void skip(String reason) {
    step.decline(requireNonNull(reason));
  }

  /**
   * Says that the pass starts now.
   *
   * @throws IllegalStateException if the step is not allowed, or has begun
   */
  public void begin(Supplier<?> ir) {
    step.begin(requireNonNull(ir));
  }

  /**
   * Says that the pass's own work is over, for a host that learns the outcome later. From here on
   * time goes to the step beneath this one on its thread. The step must still be ended.
   */
  public void stopClock() {
    step.stopClock();
  }

  /** Says that the pass has finished. Whether it changed the IR is decided by content. */
  public void end(Supplier<?> ir) {
    step.end(requireNonNull(ir), /* knownUnchanged= */ false);
  }

  /** Says that the pass has finished, and that the host knows that it changed nothing. */
  public void endUnchanged(Supplier<?> ir) {
    step.end(requireNonNull(ir), /* knownUnchanged= */ true);
  }

  /** Says that the pass threw. The host goes on to throw the cause itself. */
  public void fail(Throwable cause) {
    step.fail(ThreadState.current(), requireNonNull(cause));
  }

  /**
   * Returns where the host can put the statistics and remarks of this step, and ask about its
   * rewrites.
   */
  public Scope scope() {
    return step.scope();
  }

  HostStep step() {
    return step;
  }
}
