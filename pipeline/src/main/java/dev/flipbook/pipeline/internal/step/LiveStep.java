package dev.flipbook.pipeline.internal.step;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.StepRejectedException;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.pipeline.internal.Failures;
import dev.flipbook.pipeline.internal.selection.Decision;
import dev.flipbook.pipeline.internal.unit.UnitState;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The life of one step. Read it from top to bottom: once {@link Settings#decide} has said whether
 * its pass is on, the step is numbered, put to the instruments, begun, run, and ended or failed. A
 * pass goes through all of that in {@link #run}, and a {@link HostStep} calls the parts.
 */
public sealed class LiveStep extends MeasuredStep permits HostStep {
  private static final int OPTIONAL = 1;
  private static final int ENDED = 2;
  private static final AtomicIntegerFieldUpdater<LiveStep> STATE =
      AtomicIntegerFieldUpdater.newUpdater(LiveStep.class, "state");

  private volatile int state;

  LiveStep(
      ThreadState thread,
      Settings settings,
      @Nullable PassBody<?, ?> body,
      UnitPath unit,
      @Nullable LiveStep parent,
      @Nullable LiveGroup group,
      Decision decision) {
    super(thread, settings, body, unit, parent, group);
    STATE.lazySet(this, decision == Decision.OPTIONAL ? OPTIONAL : 0);
  }

  /**
   * Runs a pass, and returns null if it was off or vetoed. With no instrument there is no step
   * object, no clock and no allocation; all else is the same, so that watching changes no result.
   */
  public static <A, B> @Nullable B run(
      ThreadState thread, Settings settings, PassBody<A, B> pass, Decision decision, A ir) {
    LiveStep step = thread.isWatchedBy(settings) ? reach(thread, settings, pass, decision) : null;
    if (step == null ? !decision.isOn() : !step.askAndBegin(thread, decision, ir)) {
      return null;
    }
    long number =
        step == null && thread.makesSteps() ? thread.nextNumber(settings.numbering()) : NO_NUMBER;
    UnitState unit = thread.unit();
    long changes = unit.changes();
    LiveScope scope = pass.takesScope() ? LiveScope.open(thread, settings, pass, step, ir) : null;
    B result;
    try {
      // The function is called from here, since each frame counts where passes nest deeply.
      result =
          pass.checked(scope == null ? pass.plain().apply(ir) : pass.scoped().apply(ir, scope));
      boolean unchanged = scope != null && scope.close();
      unit.stepEnded(settings.context(), pass.info(), ir, result, unchanged, changes);
    } catch (Throwable cause) {
      if (scope != null) {
        scope.close();
      }
      unit.stepFailed(settings.context(), ir);
      if (step == null) {
        Blame.unwatched(thread, settings, pass, number, cause);
      } else {
        step.fail(thread, cause);
      }
      throw cause;
    }
    if (step != null) {
      step.end(thread, result, null, /* knownUnchanged= */ false);
    }
    return result;
  }

  /**
   * Does what {@link #run} does in the usual case, in half the time: a plain function, unwatched.
   */
  public static <T> T runBare(
      ThreadState thread, Settings settings, PassBody<T, T> pass, Function<T, T> function, T ir) {
    long number = thread.makesSteps() ? thread.nextNumber(settings.numbering()) : NO_NUMBER;
    try {
      T result = function.apply(ir);
      UnitState unit = thread.unit();
      if (result != ir || unit.hasAnalysesToKeepTrue()) {
        unit.stepEnded(
            settings.context(), pass.info(), ir, pass.checked(result), false, unit.changes());
      }
      return result;
    } catch (Throwable cause) {
      thread.unit().stepFailed(settings.context(), ir);
      Blame.unwatched(thread, settings, pass, number, cause);
      throw cause;
    }
  }

  /** Makes the step of a pass that has been reached on this thread. It has no number yet. */
  public static LiveStep reach(
      ThreadState thread, Settings settings, PassBody<?, ?> pass, Decision decision) {
    LiveStep step =
        new LiveStep(
            thread, settings, pass, thread.unit().path(), thread.step(), thread.group(), decision);
    step.countOccurrence();
    return step;
  }

  private boolean askAndBegin(ThreadState thread, Decision decision, Object ir) {
    thread.listIn(settings.context());
    LiveView input = view(settings.hooks().readInput(), thread, ir, null);
    try {
      if (!ask(thread, decision, input)) {
        return false;
      }
      begin(thread, input);
      return true;
    } finally {
      input.expire();
      thread.resumeClock();
    }
  }

  // 1. Number the step, and ask the instruments. A hook stops the thread's clock, and whoever calls
  // these methods resumes it after the last one.

  /** Returns whether the pass may run. If not, the instruments have been told why. */
  final boolean ask(ThreadState thread, Decision decision, LiveView input) {
    if (!decision.isOn()) {
      skip(thread, decision.reason(info(), context().optLevel()), /* takesNumber= */ false);
      return false;
    }
    takeNumber(thread);
    SkipReason veto = isOptional() ? settings.hooks().firstVeto(thread, this, input) : null;
    if (veto != null) {
      skip(thread, veto, /* takesNumber= */ false);
    }
    return veto == null;
  }

  /**
   * Tells the instruments that the pass does not run.
   *
   * @param takesNumber whether it takes a number now, so that later numbers match those of a full
   *     run
   */
  public final void skip(ThreadState thread, SkipReason reason, boolean takesNumber) {
    if (takesNumber) {
      takeNumber(thread);
    }
    settings.hooks().tell(thread, Hook.PASS_SKIPPED, this, reason);
  }

  // 2. Begin. Once the clock is resumed, the thread's time goes to this step.

  final void begin(ThreadState thread, LiveView input) {
    if (settings.hooks().keepInput()) {
      Failures.raise(print(thread, "input", () -> details().keepInput(input.keep())));
    }
    settings.hooks().begin(thread, Hook.BEFORE_PASS, this, input);
    thread.push(this);
  }

  // 3. End. Only the first ending counts, since a context may be closed on another thread.

  /** Ends the step with its output, which is either given or fetched on demand. */
  final void end(
      ThreadState thread,
      @Nullable Object ir,
      @Nullable Supplier<?> supplier,
      boolean knownUnchanged) {
    LiveView output = view(settings.hooks().readOutput(), thread, ir, supplier);
    try {
      if (claimEnding(thread)) {
        compare(thread, output, knownUnchanged);
        FlipbookException failure = settings.hooks().call(thread, Hook.AFTER_PASS, this, output);
        if (failure instanceof StepRejectedException verdict) {
          blame(thread, Hook.PASS_REJECTED, verdict);
        }
        Failures.raise(failure);
      }
    } finally {
      output.expire();
      forgetInput();
      thread.resumeClock();
    }
  }

  /** Ends the step with a failure. What the instruments throw is suppressed in the cause. */
  public final void fail(ThreadState thread, Throwable cause) {
    try {
      if (claimEnding(thread)) {
        blame(thread, Hook.PASS_FAILED, cause);
      }
    } finally {
      forgetInput();
      thread.resumeClock();
    }
  }

  /** Takes the step off its thread, and gives its time to its parent, unless it has ended. */
  boolean claimEnding(ThreadState thread) {
    int seen = state;
    if ((seen & ENDED) != 0 || !STATE.compareAndSet(this, seen, seen | ENDED)) {
      return false;
    }
    stopClock(thread);
    addToParent(thread);
    return true;
  }

  /** Hands the thread's time back to the step beneath. */
  void stopClock(ThreadState thread) {
    thread.pop(this);
  }

  private void compare(ThreadState thread, LiveView output, boolean knownUnchanged) {
    if (!settings.hooks().need(Needs.CHANGED)) {
      return;
    }
    StepDetails details = details();
    LiveView input = details.input();
    if (knownUnchanged || input == null) {
      details.setChanged(knownUnchanged ? Boolean.FALSE : null);
      return;
    }
    FlipbookException failure =
        print(thread, "output", () -> details.setChanged(output.differsFrom(input)));
    if (failure != null) {
      blame(thread, Hook.PASS_FAILED, failure);
      throw failure;
    }
  }

  /** Prints the IR for the instruments. Returns a failure that the program must get, if any. */
  private @Nullable FlipbookException print(ThreadState thread, String which, Runnable printing) {
    Caller outer = thread.enterHook(settings.hooks().caller(), /* stopsClock= */ true);
    try {
      printing.run();
      return null;
    } catch (RuntimeException | Error e) {
      String problem = "can't print the " + which + " of " + this + ": " + e;
      return settings.hooks().dropThoseThatPrint(problem)
          ? null
          : new FlipbookException(problem, e);
    } finally {
      thread.leaveHook(outer);
    }
  }

  /** Names this step as the place of a failure, and tells the instruments. */
  void blame(ThreadState thread, Hook hook, Throwable cause) {
    Blame.record(thread, this, cause);
    Failures.suppress(cause, settings.hooks().call(thread, hook, this, cause));
  }

  /** Makes a view of the step's IR, unless no instrument would look at it. */
  final LiveView view(
      boolean isRead, ThreadState thread, @Nullable Object ir, @Nullable Supplier<?> supplier) {
    return isRead
        ? new LiveView(context(), unitPath(), ir, supplier, ir == null ? null : thread.unit())
        : settings.unreadView();
  }

  /** Returns whether the step is done with its thread. */
  boolean hasStopped() {
    return (state & ENDED) != 0;
  }

  @Override
  public final boolean isOptional() {
    return (state & OPTIONAL) != 0;
  }
}
