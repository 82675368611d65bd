package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one thread is in the middle of: its context, its unit, its group and its open steps. Only
 * that thread changes it, and nothing lists the states of all threads.
 *
 * <p>Time goes to the latest open step, and to none while a hook runs. So self times add up to the
 * thread's total, even when a host's steps don't end in the order in which they began.
 */
final class ThreadState implements OpenSteps.Source {
  /**
   * Weak, so that an idle thread does not keep Flipbook's class loader alive. A state that is in
   * use is held by the call that uses it, by an open step, or by {@link #ENTERED}.
   */
  private static final ThreadLocal<WeakReference<ThreadState>> CURRENT = new ThreadLocal<>();

  /** Holds the state while a context is entered, since the program need not keep that context. */
  private static final ThreadLocal<ThreadState> ENTERED = new ThreadLocal<>();

  private static final int CACHED_SCOPES = 256;

  /** Whether any step has ever begun. Until then {@link Step#current} need not look. */
  private static boolean anyStep;

  private @Nullable Frame frame;
  private UnitState unit = new UnitState();
  private @Nullable GroupRunner group;
  private @Nullable OpenStep latest;
  private int hookDepth;
  private @Nullable Listing listing;
  private @Nullable Failure failure;
  private @Nullable Scope @Nullable [] scopes;
  private boolean hasScopesOfUnits;

  /**
   * A context's hold on the thread, with the one before it.
   *
   * @param served the step that the thread is a worker of
   * @param entered whether it lasts until the context is closed, and not just for a call
   */
  record Frame(
      ThreadState thread,
      PassContext context,
      @Nullable StepRunner served,
      boolean entered,
      @Nullable Frame outer,
      @Nullable Hidden hidden) {}

  /** What the thread was doing before it became a worker, or bound a context inside a hook. */
  private record Hidden(
      UnitState unit, @Nullable GroupRunner group, @Nullable OpenStep latest, int hookDepth) {}

  /** An open step, and the one that was the latest when it began, which need not be its parent. */
  private static final class OpenStep {
    private final StepRunner step;
    private final int depth;
    private @Nullable OpenStep below;

    OpenStep(StepRunner step, @Nullable OpenStep below) {
      this.step = step;
      this.below = below;
      this.depth = below == null ? 1 : below.below == null ? 2 : below.below.depth + 2;
    }
  }

  /** The thread's entry in a context's {@link OpenSteps}, and the one that it had before. */
  record Listing(OpenSteps steps, OpenSteps.Entry entry, @Nullable Listing outer) {}

  /** An exception, and the step in which it began. */
  record Failure(Throwable cause, Step step) {}

  private ThreadState() {}

  static ThreadState current() {
    WeakReference<ThreadState> known = CURRENT.get();
    ThreadState state = known == null ? null : known.get();
    if (state == null) {
      state = new ThreadState();
      CURRENT.set(new WeakReference<>(state));
    }
    return state;
  }

  /** Returns the step that the calling thread runs or is a worker of. */
  static @Nullable StepRunner currentStep() {
    return anyStep ? current().step() : null;
  }

  // Contexts.

  /** Returns the context in which a pass applied now would run. */
  PassContext context() {
    if (hookDepth > 0) {
      return PassContext.IN_HOOKS;
    }
    return frame != null ? frame.context : DefaultContext.get();
  }

  /** Returns whether a hook or a worker is running, whose passes are no part of the run. */
  boolean isOutsideTheRun() {
    return hookDepth > 0 || (frame != null && !frame.context.settings().makesSteps());
  }

  @Nullable Frame frame() {
    return frame;
  }

  /** Binds a context for the length of a call, which must hand the frame to {@link #unbind}. */
  Frame bind(PassContext context) {
    return push(context, /* entered= */ false);
  }

  /** Like {@link #bind}, for a thread that is to work on units inside this step and this group. */
  Frame bindWorker(
      PassContext context,
      @Nullable StepRunner served,
      @Nullable GroupRunner group,
      UnitState unit) {
    frame =
        new Frame(
            this,
            context,
            served,
            false,
            frame,
            new Hidden(this.unit, this.group, latest, hookDepth));
    this.unit = unit;
    this.group = group;
    return frame;
  }

  /** Binds a context until it is closed. */
  Frame enter(PassContext context) {
    ENTERED.set(this);
    return push(context, /* entered= */ true);
  }

  private Frame push(PassContext context, boolean entered) {
    if (hookDepth == 0) {
      frame = new Frame(this, context, frame == null ? null : frame.served, entered, frame, null);
      return frame;
    }
    // What a hook runs must not restart the watched step's clock, or touch its analyses.
    frame =
        new Frame(
            this, context, step(), entered, frame, new Hidden(unit, group, latest, hookDepth));
    unit = unit.detached();
    unit.setRun(null);
    latest = null;
    hookDepth = 0;
    return frame;
  }

  /**
   * Returns the contexts entered since this frame, the latest first; none if a call lies between.
   */
  @SuppressWarnings("ReferenceEquality")
  List<PassContext> enteredInside(Frame outer) {
    List<PassContext> inner = new ArrayList<>();
    Frame each = frame;
    for (; each != null && each != outer && each.entered; each = each.outer) {
      inner.add(each.context);
    }
    return each == outer ? inner : List.of();
  }

  void unbind(Frame bound) {
    frame = bound.outer;
    Hidden hidden = bound.hidden;
    if (hidden != null) {
      if (frame == null || frame.hidden == null) {
        forgetScopesOfUnits();
      }
      unit = hidden.unit;
      group = hidden.group;
      if (hidden.hookDepth > 0) {
        latest = hidden.latest;
        hookDepth = hidden.hookDepth;
      }
    }
    if (frame == null) {
      ENTERED.remove();
    }
  }

  // Units, groups and steps.

  UnitState unit() {
    return unit;
  }

  /** Moves a worker of {@link Scope#map} to its next unit. */
  void setUnit(UnitState unit) {
    this.unit = unit;
  }

  @Nullable GroupRunner group() {
    return group == null ? null : group.innermostOpen();
  }

  void setGroup(@Nullable GroupRunner group) {
    this.group = group;
  }

  boolean isInHooks() {
    return hookDepth > 0;
  }

  /** Returns the step that this thread runs or is a worker of. */
  @Nullable StepRunner step() {
    StepRunner step = latestOpen();
    return step != null || frame == null ? step : frame.served;
  }

  /** Returns the innermost {@link Pass} whose body this thread runs or is a worker of. */
  @Nullable StepRunner enclosingPass() {
    for (OpenStep open = latest; open != null; open = open.below) {
      if (!open.step.isFromHost() && !open.step.hasStopped()) {
        return open.step;
      }
    }
    return frame == null ? null : frame.served;
  }

  /** Returns about how many steps are open. */
  int depth() {
    return latestOpen() == null ? 0 : requireNonNull(latest).depth;
  }

  void push(StepRunner step) {
    // A host that always ends its older step would otherwise leave a chain that grows for ever.
    if (latestOpen() != null) {
      requireNonNull(latest).below = firstOpen(latest.below);
    }
    latest = new OpenStep(step, latest);
    if (!anyStep) {
      anyStep = true;
    }
  }

  /**
   * Lets the context find this thread's steps until {@link #unlist}. Returns null if it already
   * can.
   */
  @Nullable Listing listIn(PassContext context) {
    OpenSteps steps = context.openSteps();
    if (listing != null && listing.steps == steps) {
      return null;
    }
    listing = new Listing(steps, steps.add(this), listing);
    return listing;
  }

  void unlist(@Nullable Listing listed) {
    if (listed != null) {
      listing = listed.outer;
      listed.entry.remove();
    }
  }

  /** This is the one method that another thread calls, as it closes a context. */
  @Override
  public void addOpenSteps(Collection<StepRunner> open) {
    for (OpenStep each = latest; each != null; each = each.below) {
      open.add(each.step);
    }
  }

  /** Stops the clock of the running step, and keeps passes that hooks apply out of the run. */
  void enterHooks() {
    StepRunner step = latestOpen();
    if (step != null) {
      step.stopwatch().pause();
    }
    hookDepth++;
  }

  void leaveHooks() {
    StepRunner step = --hookDepth == 0 ? latestOpen() : null;
    if (step != null) {
      step.stopwatch().resume();
    }
  }

  private @Nullable StepRunner latestOpen() {
    OpenStep open = latest;
    if (open != null && open.step.hasStopped()) {
      open = firstOpen(open.below);
      latest = open;
    }
    return open == null ? null : open.step;
  }

  private static @Nullable OpenStep firstOpen(@Nullable OpenStep from) {
    OpenStep open = from;
    while (open != null && open.step.hasStopped()) {
      open = open.below;
    }
    return open;
  }

  /** Returns the failure that this thread saw last. */
  @Nullable Failure failure() {
    return failure;
  }

  void setFailure(@Nullable Failure failure) {
    this.failure = failure;
  }

  // Scopes.

  /**
   * Returns a scope for a pass that nobody watches. It is kept, so that a step allocates nothing.
   */
  Scope unwatchedScope(PassContext context, PassBody<?, ?> body) {
    if (scopes == null) {
      scopes = new Scope[CACHED_SCOPES];
    }
    int slot = body.serial() & (CACHED_SCOPES - 1);
    Scope scope = scopes[slot];
    if (scope == null || !scope.isFreeFor(context, body, unit)) {
      scope = new Scope(context, body, unit, null);
      scopes[slot] = scope;
      hasScopesOfUnits |= unit.isInsideForEach();
    }
    return scope;
  }

  /** A kept scope would keep its unit, and so the whole IR, alive after the pipeline has ended. */
  private void forgetScopesOfUnits() {
    if (hasScopesOfUnits) {
      hasScopesOfUnits = false;
      Arrays.fill(requireNonNull(scopes), null);
    }
  }

  /** Lets go of what may refer to a context that has closed. */
  void forgetContexts() {
    scopes = null;
    hasScopesOfUnits = false;
    failure = null;
  }
}
