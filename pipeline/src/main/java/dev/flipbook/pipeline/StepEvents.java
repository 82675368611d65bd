package dev.flipbook.pipeline;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Delivers the hooks of a step in their order. Passes and hosts both come through here.
 *
 * <p>The three hooks of an ordinary step are called directly, not through {@link Audience#call}:
 * each then has a call site of its own, which the JIT can inline.
 */
final class StepEvents {
  private StepEvents() {}

  /** Asks, and then begins. Returns false after a veto. */
  static boolean start(Lane lane, Step step, Object ir) {
    IrView view = new IrView(step.context, "", ir, null);
    lane.enterHooks();
    try {
      if (!ask(step, view)) {
        return false;
      }
      begin(lane, step, view);
      return true;
    } finally {
      view.expire();
      lane.leaveHooks();
    }
  }

  static boolean ask(Step step, IrView view) {
    if (!step.isOptional()) {
      return true;
    }
    Audience audience = step.audience;
    PassInstrument vetoer = null;
    for (int i = 0; i < audience.size(); i++) {
      try {
        String guard = audience.guard(view);
        if (!audience.get(i).shouldRun(step, view) && vetoer == null) {
          vetoer = audience.get(i);
        }
        Audience.check(guard, view);
      } catch (Throwable e) {
        throw audience.failure(i, "shouldRun", step, e);
      }
    }
    if (vetoer != null) {
      skipped(step, SkipReason.vetoed(vetoer));
    }
    return vetoer == null;
  }

  static void begin(Lane lane, Step step, IrView view) {
    Audience audience = step.audience;
    if (audience.changed || audience.input) {
      try {
        step.input = view.snapshot();
      } catch (RuntimeException e) {
        throw new FlipbookException("can't print the input of " + step + ": " + e, e);
      }
    }
    for (int i = 0; i < audience.size(); i++) {
      try {
        String guard = audience.guard(view);
        audience.get(i).beforePass(step, view);
        Audience.check(guard, view);
      } catch (Throwable e) {
        FlipbookException failure = audience.failure(i, "beforePass", step, e);
        step.stopwatch.stop(false);
        failed(step, i + 1, failure);
        throw failure;
      }
    }
    lane.push(step);
  }

  static void end(Lane lane, Step step, Object ir) {
    end(lane, step, ir, null, null);
  }

  /**
   * Ends a step, unless it has ended.
   *
   * @param changed what a host knows, or null to compare the content
   */
  static void end(
      Lane lane,
      Step step,
      @Nullable Object ir,
      @Nullable Supplier<?> supplier,
      @Nullable Boolean changed) {
    if (!stop(lane, step)) {
      return;
    }
    IrView view = new IrView(step.context, step.unit(), ir, supplier);
    try {
      step.changed = changed;
      if (changed == null && step.audience.changed) {
        compare(step, view);
      }
      after(step, view);
    } finally {
      view.expire();
      step.input = null;
      lane.leaveHooks();
    }
  }

  static void fail(Lane lane, Step step, Throwable cause) {
    if (!stop(lane, step)) {
      return;
    }
    try {
      step.context.lineage.blame(step, cause);
      failed(step, step.audience.size(), cause);
    } finally {
      lane.leaveHooks();
    }
  }

  /** Hands the thread's time back to the step beneath, and leaves the ending for later. */
  static void stopClock(Lane lane, Step step) {
    step.stopwatch.stop(step.lane == lane);
    step.clockStopped = true;
    lane.enterHooks();
    lane.leaveHooks();
  }

  static void skip(Lane lane, Step step, SkipReason reason) {
    lane.enterHooks();
    try {
      skipped(step, reason);
    } finally {
      lane.leaveHooks();
    }
  }

  /** Stops the step's clock and enters the hooks, unless the step has ended. */
  private static boolean stop(Lane lane, Step step) {
    if (!step.claimEnding()) {
      return false;
    }
    if (!step.clockStopped) {
      step.stopwatch.stop(step.lane == lane);
    }
    lane.enterHooks();
    if (step.parent != null) {
      step.parent.stopwatch.addChild(step.stopwatch);
    }
    return true;
  }

  private static void compare(Step step, IrView view) {
    try {
      step.changed = view.differsFrom(step.input());
    } catch (RuntimeException e) {
      FlipbookException failure =
          new FlipbookException("can't print the output of " + step + ": " + e, e);
      step.context.lineage.blame(step, failure);
      failed(step, step.audience.size(), failure);
      throw failure;
    }
  }

  private static void after(Step step, IrView view) {
    Audience audience = step.audience;
    FlipbookException failure = null;
    StepRejectedException verdict = null;
    for (int i = audience.size() - 1; i >= 0; i--) {
      try {
        String guard = audience.guard(view);
        audience.get(i).afterPass(step, view);
        Audience.check(guard, view);
      } catch (Throwable e) {
        if (verdict == null && e instanceof StepRejectedException rejected) {
          verdict = rejected;
        } else {
          failure = Audience.merge(failure, audience.failure(i, "afterPass", step, e));
        }
      }
    }
    if (verdict != null) {
      step.context.lineage.blame(step, verdict);
      Audience.suppress(verdict, failure);
      Audience.suppress(
          verdict,
          audience.unwind(
              audience.size(), "passRejected", PassInstrument::passRejected, step, verdict));
      throw verdict;
    }
    Audience.raise(failure);
  }

  private static void failed(Step step, int begun, Throwable cause) {
    Audience.suppress(
        cause, step.audience.unwind(begun, "passFailed", PassInstrument::passFailed, step, cause));
    step.input = null;
  }

  private static void skipped(Step step, SkipReason reason) {
    FlipbookException failure = null;
    for (int i = 0; i < step.audience.size(); i++) {
      failure =
          Audience.merge(
              failure,
              step.audience.call(i, "passSkipped", PassInstrument::passSkipped, step, reason));
    }
    Audience.raise(failure);
  }
}
