package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
 */
public final class StepHandle {
  private final Step step;
  private final boolean allowed;
  private volatile boolean begun;
  private boolean skipped;

  private StepHandle(Step step, boolean allowed) {
    this.step = step;
    this.allowed = allowed;
  }

  static StepHandle ask(
      PassContext context,
      PassInfo info,
      String unit,
      @Nullable StepHandle parent,
      Supplier<?> ir) {
    requireNonNull(ir);
    long occurrence = context.reach(info, unit);
    Demand demand = context.demand(info, unit, null);
    long number = demand.isOff() ? Step.NO_NUMBER : context.numbering.next();
    Step step =
        new Step(
            context,
            context.lineage.audience,
            info,
            null,
            unit,
            number,
            occurrence,
            demand == Demand.OPTIONAL,
            parent == null ? null : parent.step,
            null);
    if (demand.isOff()) {
      StepEvents.skip(Lane.current(), step, demand.reason(info, context));
      return new StepHandle(step, false);
    }
    if (!step.isOptional()) {
      return new StepHandle(step, true);
    }
    Lane lane = Lane.current();
    IrView view = new IrView(context, unit, null, ir);
    lane.enterHooks();
    try {
      return new StepHandle(step, StepEvents.ask(step, view));
    } finally {
      view.expire();
      lane.leaveHooks();
    }
  }

  /** Returns whether the host should run the pass. */
  public boolean isAllowed() {
    return allowed && !skipped;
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
    requireNonNull(reason);
    if (isAllowed() && !begun) {
      skipped = true;
      StepEvents.skip(Lane.current(), step, SkipReason.byHost(reason));
    }
  }

  /**
   * Says that the pass starts now.
   *
   * @throws IllegalStateException if the step is not allowed, or has begun
   */
  public void begin(Supplier<?> ir) {
    if (!isAllowed() || begun) {
      throw new IllegalStateException(
          step + (begun ? " has already begun" : " was not allowed to run"));
    }
    Lane lane = Lane.current();
    IrView view = new IrView(step.context, step.unit(), null, requireNonNull(ir));
    lane.enterHooks();
    try {
      StepEvents.begin(lane, step, view);
      step.context.numbering.handles.beganOn(lane);
      begun = true;
    } finally {
      view.expire();
      lane.leaveHooks();
    }
  }

  /**
   * Says that the pass's own work is over, for a host that learns the outcome later. From here on
   * time goes to the step beneath this one on its thread. The step must still be ended.
   */
  public void stopClock() {
    if (begun && !step.hasStopped()) {
      step.context.numbering.handles.leftLane(step);
      StepEvents.stopClock(Lane.current(), step);
    }
  }

  /** Says that the pass has finished. Whether it changed the IR is decided by content. */
  public void end(Supplier<?> ir) {
    end(ir, null);
  }

  /** Says that the pass has finished, and that the host knows that it changed nothing. */
  public void endUnchanged(Supplier<?> ir) {
    end(ir, false);
  }

  private void end(Supplier<?> ir, @Nullable Boolean changed) {
    requireNonNull(ir);
    if (release()) {
      StepEvents.end(Lane.current(), step, null, ir, changed);
    }
  }

  /** Says that the pass threw. The host goes on to throw the cause itself. */
  public void fail(Throwable cause) {
    requireNonNull(cause);
    if (release()) {
      StepEvents.fail(Lane.current(), step, cause);
    }
  }

  /** Returns where the host can put the statistics and remarks of this step. */
  public Scope scope() {
    return new Scope(step.context, Map.of(), step);
  }

  private boolean release() {
    step.context.numbering.handles.forget(step);
    return begun;
  }
}
