package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.internal.unit.UnitState;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one thread is in the middle of: its context, its unit, its group and its open steps. Only
 * that thread changes it, and nothing lists the states of all threads.
 *
 * <p>Time goes to the latest open step, and to none while a hook runs. So self times add up to the
 * thread's total, even when a host's steps don't end in the order in which they began.
 */
public final class ThreadState implements OpenSteps.Source {
  /**
   * Weak, so that an idle thread does not keep Flipbook's class loader alive. A state that is in
   * use is held by the call that uses it, by an open step, or by {@link #ENTERED}.
   */
  private static final ThreadLocal<WeakReference<ThreadState>> CURRENT = new ThreadLocal<>();

  /** Holds the state while a context is entered, since the program need not keep that context. */
  private static final ThreadLocal<ThreadState> ENTERED = new ThreadLocal<>();

  /** Whether any step has ever begun. Until then {@link Step#current} need not look. */
  private static boolean anyStep;

  private final ScopeCache scopes = new ScopeCache();
  private @Nullable Frame frame;
  private UnitState unit = new UnitState();
  private @Nullable LiveGroup group;
  private boolean makesSteps = true;
  private Numbering.@Nullable Share share;
  private OpenSteps.@Nullable Entry listing;
  private @Nullable Blame blame;

  /** The open steps, oldest first. Those below {@link #floor} are hidden from what a hook runs. */
  private @Nullable LiveStep[] steps = new LiveStep[8];

  private int depth;
  private int floor;
  private int checkedDepth;

  /** Whether a hook is running, and whether for {@link Caller#OUTSIDE}. */
  private boolean inHook;

  private boolean forOutside;

  /**
   * A context's hold on the thread, with the one before it.
   *
   * @param served the step that the thread is a worker of
   * @param entered whether it lasts until the context is closed, and not just for a call
   */
  public record Frame(
      ThreadState thread,
      StepContext context,
      @Nullable LiveStep served,
      boolean entered,
      boolean makesSteps,
      @Nullable Frame outer,
      @Nullable Hidden hidden) {}

  /** What the thread was doing before it became a worker, or bound a context inside a hook. */
  record Hidden(
      UnitState unit,
      @Nullable LiveGroup group,
      Numbering.@Nullable Share share,
      OpenSteps.@Nullable Entry listing,
      int floor,
      @Nullable Caller hook) {}

  private ThreadState() {}

  public static ThreadState current() {
    WeakReference<ThreadState> known = CURRENT.get();
    ThreadState state = known == null ? null : known.get();
    if (state == null) {
      state = new ThreadState();
      CURRENT.set(new WeakReference<>(state));
    }
    return state;
  }

  /** Returns the step that the calling thread runs or is a worker of. */
  public static @Nullable LiveStep currentStep() {
    return anyStep ? current().step() : null;
  }

  // Steps, and whose clock runs.

  /** Makes a step the latest. If no hook has stopped the clock, one reading serves both steps. */
  void push(LiveStep step) {
    LiveStep below = latest();
    if (depth == steps.length) {
      makeRoom();
    }
    steps[depth++] = step;
    if (!anyStep) {
      anyStep = true;
    }
    if (below != null && below.pause()) {
      step.resume(below);
    }
  }

  /** Stops a step's clock for good. It need not be the latest, or even this thread's. */
  void pop(LiveStep step) {
    if (!isLatest(step) || !step.pause()) {
      step.stopWithoutMeters();
      return;
    }
    steps[--depth] = null;
    LiveStep below = latest();
    if (below != null && !step.settings.hooks().readOutput()) {
      below.resume(step);
    }
  }

  /** Lets the latest step's clock run, unless a hook is still running. */
  void resumeClock() {
    LiveStep step = inHook ? null : latest();
    if (step != null) {
      step.resume(null);
    }
  }

  /** Keeps what a hook does out of the run. Returns what {@link #leaveHook} needs. */
  @Nullable Caller enterHook(Caller caller, boolean stopsClock) {
    LiveStep step = stopsClock ? latest() : null;
    if (step != null) {
      step.pause();
    }
    Caller outer = inHook ? caller() : null;
    inHook = true;
    forOutside = caller == Caller.OUTSIDE;
    return outer;
  }

  void leaveHook(@Nullable Caller outer) {
    inHook = outer != null;
    forOutside = outer == Caller.OUTSIDE;
  }

  public boolean isInHook() {
    return inHook;
  }

  /** Returns on whose behalf the thread is working. */
  public Caller caller() {
    return forOutside ? Caller.OUTSIDE : Caller.PROGRAM;
  }

  boolean isLatest(MeasuredStep step) {
    return depth > floor && steps[depth - 1] == step;
  }

  /** Returns whether a step began on this thread, and is still open here. */
  boolean runs(MeasuredStep step) {
    return isLatest(step) || Arrays.asList(steps).subList(0, depth).contains(step);
  }

  /** A step that was stopped out of order, or from another thread, is removed when it surfaces. */
  private @Nullable LiveStep latest() {
    for (; depth > floor; steps[--depth] = null) {
      LiveStep step = requireNonNull(steps[depth - 1]);
      if (!step.hasStopped()) {
        return step;
      }
    }
    return null;
  }

  /** A host that always ends its older step would otherwise leave a list that grows for ever. */
  private void makeRoom() {
    @Nullable LiveStep[] open = Arrays.copyOf(steps, depth);
    int kept = floor;
    for (int i = floor; i < depth; i++) {
      if (!requireNonNull(open[i]).hasStopped()) {
        open[kept++] = open[i];
      }
    }
    Arrays.fill(open, kept, depth, null);
    steps = Arrays.copyOf(open, Math.max(8, 2 * kept));
    depth = kept;
  }

  /** Returns the step that this thread runs or is a worker of. */
  @Nullable LiveStep step() {
    LiveStep step = latest();
    return step != null || frame == null ? step : frame.served;
  }

  /** Returns the innermost {@link Pass} whose body this thread runs or is a worker of. */
  @Nullable LiveStep enclosingPass() {
    for (int i = depth - 1; i >= floor; i--) {
      LiveStep step = requireNonNull(steps[i]);
      if (!step.isFromHost() && !step.hasStopped()) {
        return step;
      }
    }
    return frame == null ? null : frame.served;
  }

  /** Tries the stack each time that steps nest deeper than they have since the outermost began. */
  void checkRoom() {
    if (depth == 0 || depth > checkedDepth) {
      StackRoom.check(depth);
      checkedDepth = depth;
    }
  }

  // Numbers.

  /** Returns false where passes run without being steps: in a hook, or in {@link Scope#map}. */
  public boolean makesSteps() {
    return makesSteps;
  }

  public boolean isWatchedBy(Settings settings) {
    return settings.isWatched() && makesSteps;
  }

  long nextNumber(Numbering numbering) {
    return share == null ? numbering.next() : share.next(numbering);
  }

  // Contexts.

  public @Nullable Frame frame() {
    return frame;
  }

  /**
   * Binds a context, until the frame is handed to {@link #unbind}.
   *
   * @param entered whether that will be when the context is closed, and not at the end of a call
   */
  public Frame bind(StepContext context, boolean entered, boolean withSteps) {
    if (entered) {
      ENTERED.set(this);
    }
    LiveStep served = inHook ? step() : frame == null ? null : frame.served;
    Hidden hidden = inHook ? hide() : null;
    if (inHook) {
      // What a hook runs must not restart the watched step's clock, or touch its analyses.
      unit = unit.detached();
      unit.setRun(null);
      floor = depth;
      leaveHook(null);
    }
    return setFrame(new Frame(this, context, served, entered, withSteps, frame, hidden));
  }

  /** Like {@link #bind}, for a thread that is to work on units inside this step and this group. */
  Frame bindWorker(
      StepContext context,
      @Nullable LiveStep served,
      @Nullable LiveGroup group,
      boolean withSteps,
      boolean countsAlone) {
    Hidden hidden = hide();
    this.group = group;
    if (countsAlone) {
      Numbering outside = context.settings().outsideNumbering();
      Numbering own = context.settings().numbering();
      share = own.new Share(outside == null ? null : outside.new Share(null));
    }
    return setFrame(new Frame(this, context, served, false, withSteps, frame, hidden));
  }

  private Hidden hide() {
    return new Hidden(unit, group, share, listing, floor, inHook ? caller() : null);
  }

  private Frame setFrame(Frame bound) {
    frame = bound;
    makesSteps = bound.makesSteps;
    return bound;
  }

  public void unbind(Frame bound) {
    frame = bound.outer;
    makesSteps = frame == null || frame.makesSteps;
    Hidden hidden = bound.hidden;
    if (hidden != null) {
      if (share != null && share != hidden.share) {
        share.handIn();
      }
      if (frame == null || frame.hidden == null) {
        scopes.forgetUnits();
      }
      unlistBackTo(hidden.listing);
      unit = hidden.unit;
      group = hidden.group;
      share = hidden.share;
      floor = hidden.floor;
      leaveHook(hidden.hook);
    }
    if (frame == null) {
      ENTERED.remove();
    }
  }

  /** Lets go of what may refer to a context that has closed. */
  public void forgetContexts() {
    scopes.forgetAll();
    blame = null;
  }

  // So that a context which closes can find this thread's steps.

  /** Lists the thread until its pipeline ends, so that the steps in there take no lock. */
  void listIn(StepContext context) {
    if (listing == null || !listing.isIn(context.openSteps())) {
      listing = context.openSteps().add(this, listing);
    }
  }

  public OpenSteps.@Nullable Entry listing() {
    return listing;
  }

  public void unlistBackTo(OpenSteps.@Nullable Entry outer) {
    while (listing != null && listing != outer) {
      listing = listing.remove();
    }
  }

  /** This is the one method that another thread calls, as it closes a context. */
  @Override
  public void addOpenSteps(Collection<LiveStep> open) {
    Stream.of(steps).filter(Objects::nonNull).forEach(open::add);
  }

  // The rest.

  public UnitState unit() {
    return unit;
  }

  void setUnit(UnitState unit) {
    this.unit = unit;
  }

  @Nullable LiveGroup group() {
    return group == null ? null : group.innermostOpen();
  }

  void setGroup(@Nullable LiveGroup group) {
    this.group = group;
  }

  ScopeCache scopes() {
    return scopes;
  }

  /** Returns the failure that this thread saw last. */
  @Nullable Blame blame() {
    return blame;
  }

  void setBlame(Blame blame) {
    this.blame = blame;
  }
}
