package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One step, from the moment its pass is reached until its ending. Read it from top to bottom: the
 * pass is decided on, numbered, put to the instruments, begun, run, and ended or failed. A {@link
 * Pass} goes through all of that in {@link #run}; a host's {@link StepHandle} calls the parts.
 */
final class StepRunner implements OpenSteps.Source {
  /** An exception that is kept and thrown again and again must not grow for ever. */
  private static final int MOST_NOTES = 16;

  private static final AtomicIntegerFieldUpdater<StepRunner> ENDED =
      AtomicIntegerFieldUpdater.newUpdater(StepRunner.class, "ended");

  private final PassContext context;
  private final Instrumentor instrumentor;
  private final Decision decision;
  private final @Nullable PassBody<?, ?> body;
  private final @Nullable StepRunner parent;
  private final StepResults results;
  private final Step step;

  private @Nullable ThreadState home;
  private OpenSteps.@Nullable Entry entry;
  private @Nullable Scope hostScope;
  private boolean begun;
  private boolean stopped;

  @SuppressWarnings("UnusedVariable") // It is read and written through ENDED.
  private volatile int ended;

  /** Runs a pass that has no prerequisites. Returns null if it was off or vetoed. */
  static <A, B> @Nullable B run(
      ThreadState thread, PassContext context, PassBody<A, B> body, A ir) {
    Settings settings = context.settings();
    if (settings.runsAtOnce(body.info().optLevel())) {
      return runUnwatched(thread, context, body, ir);
    }
    if (settings.instrumentor().isEmpty()) {
      String unit = settings.isLevelAlone() ? "" : thread.unit().name();
      return settings.decide(body.info(), unit, thread.unit().isNested(), null).isOn()
          ? runUnwatched(thread, context, body, ir)
          : null;
    }
    return forPass(thread, context, body, null).run(thread, body, ir);
  }

  /** With no instrument there is no {@link Step}, no clock and no allocation. */
  private static <A, B> B runUnwatched(
      ThreadState thread, PassContext context, PassBody<A, B> body, A ir) {
    long number = context.run().nextNumber();
    try {
      Scope scope = body.takesScope() ? thread.unwatchedScope(context, body) : null;
      return callBody(context, thread.unit(), body, ir, scope);
    } catch (Throwable cause) {
      blameUnwatched(thread, context, body, number, cause);
      throw cause;
    }
  }

  /**
   * Does what {@link #runUnwatched} does, for the cheapest kind of pass. Leaving out the scope and
   * the count of changes saves a third of such a step.
   */
  static <T> T runBare(
      ThreadState thread, PassContext context, PassBody<T, T> body, Function<T, T> function, T ir) {
    long number = context.run().nextNumber();
    try {
      T result = function.apply(ir);
      UnitState unit = thread.unit();
      if (result != ir || unit.hasAnalysesToKeepTrue()) {
        unit.stepEnded(context, body.info(), ir, body.checked(result), false, unit.changes());
      }
      return result;
    } catch (Throwable cause) {
      thread.unit().stepFailed(context, ir);
      blameUnwatched(thread, context, body, number, cause);
      throw cause;
    }
  }

  private static void blameUnwatched(
      ThreadState thread, PassContext context, PassBody<?, ?> body, long number, Throwable cause) {
    if (context.settings().makesSteps()) {
      blame(thread, Step.unwatched(context, body, thread.unit().name(), number), cause);
    } else {
      addNote(cause, "in pass " + body.info().name() + ", which is not a step here");
    }
  }

  /**
   * Runs the pass itself, and drops the analyses that it has spoiled. Watching changes none of
   * this.
   */
  private static <A, B> B callBody(
      PassContext context, UnitState unit, PassBody<A, B> body, A ir, @Nullable Scope scope) {
    long changes = unit.changes();
    if (scope != null) {
      scope.begin(ir);
    }
    try {
      B result = body.call(ir, scope);
      unit.stepEnded(context, body.info(), ir, result, scope != null && scope.end(), changes);
      return result;
    } catch (Throwable cause) {
      if (scope != null) {
        scope.end();
      }
      unit.stepFailed(context, ir);
      throw cause;
    }
  }

  // 1. Decide whether the pass is on.

  /**
   * Reaches a pass.
   *
   * @param dependent the decision for the pass that needs this one, if it is a prerequisite
   */
  static StepRunner forPass(
      ThreadState thread, PassContext context, PassBody<?, ?> body, @Nullable Decision dependent) {
    return new StepRunner(
        thread,
        context,
        body.info(),
        body,
        thread.unit().name(),
        thread.step(),
        thread.group(),
        dependent);
  }

  /** Reaches a pass that a host runs. Inside a {@link Pass} it is that step's child by default. */
  static StepRunner forHost(
      ThreadState thread,
      PassContext context,
      PassInfo info,
      String unit,
      @Nullable StepRunner parent,
      @Nullable GroupRunner group) {
    return new StepRunner(
        thread,
        context,
        info,
        null,
        unit,
        parent != null ? parent : thread.enclosingPass(),
        group,
        null);
  }

  private StepRunner(
      ThreadState thread,
      PassContext context,
      PassInfo info,
      @Nullable PassBody<?, ?> body,
      String unit,
      @Nullable StepRunner parent,
      @Nullable GroupRunner group,
      @Nullable Decision dependent) {
    StackRoom.check(thread);
    Settings settings = context.settings();
    this.context = context;
    this.instrumentor = settings.instrumentor();
    boolean nested = body != null && thread.unit().isNested();
    this.decision = settings.decide(info, unit, nested, dependent);
    this.body = body;
    this.parent = parent;
    this.results = new StepResults(instrumentor.needs(), context.clock());
    this.step =
        Step.reached(
            context,
            instrumentor,
            new Step.Origin(
                info,
                body,
                unit,
                nested,
                decision == Decision.OPTIONAL,
                settings.tracksRuns() ? runOf(thread, context) : null),
            results,
            parent == null ? null : parent.step,
            group == null ? null : group.group());
  }

  private static PipelineRun runOf(ThreadState thread, PassContext context) {
    PipelineRun running = thread.unit().run();
    return context.goesOnWith(running) ? requireNonNull(running) : context.lifeRun();
  }

  /** Does all that follows the decision. Returns null if the pass was off or vetoed. */
  <A, B> @Nullable B run(ThreadState thread, PassBody<A, B> pass, A ir) {
    if (instrumentor.isEmpty()) {
      return decision.isOn() ? runUnwatched(thread, context, pass, ir) : null;
    }
    ThreadState.Listing listed = thread.listIn(context);
    try {
      return runWatched(thread, pass, ir);
    } finally {
      thread.unlist(listed);
    }
  }

  private <A, B> @Nullable B runWatched(ThreadState thread, PassBody<A, B> pass, A ir) {
    IrView input = IrView.inside(thread.unit(), context, step.unit(), ir);
    thread.enterHooks();
    try {
      if (!ask(input)) {
        return null;
      }
      begin(thread, input);
    } finally {
      thread.leaveHooks(); // This starts the step's clock.
      input.expire();
    }
    B result;
    try {
      Scope scope = pass.takesScope() ? new Scope(context, pass, thread.unit(), this) : null;
      result = callBody(context, thread.unit(), pass, ir, scope);
      results.setSaidUnchanged(scope != null && scope.saidUnchanged());
    } catch (Throwable cause) {
      fail(thread, cause);
      throw cause;
    }
    end(thread, result, null, /* knownUnchanged= */ false);
    return result;
  }

  // 2. Number it, and ask the instruments. The caller has entered the hooks.

  /** Returns whether the pass may run. If not, the instruments have been told why. */
  boolean ask(IrView input) {
    if (!decision.isOn()) {
      instrumentor.passSkipped(
          step,
          decision == Decision.DISABLED
              ? SkipReason.disabled()
              : SkipReason.aboveLevel(step.info(), context));
      return false;
    }
    step.takeNumber();
    SkipReason veto = step.isOptional() ? instrumentor.shouldRun(step, input) : null;
    if (veto != null) {
      instrumentor.passSkipped(step, veto);
    }
    return veto == null;
  }

  /**
   * Skips a pass that is on, for a reason of the caller's.
   *
   * @param numbered whether it takes a number now, so that later numbers match those of a full run
   */
  void skip(ThreadState thread, SkipReason reason, boolean numbered) {
    if (numbered) {
      step.takeNumber();
    }
    thread.enterHooks();
    try {
      instrumentor.passSkipped(step, reason);
    } finally {
      thread.leaveHooks();
    }
  }

  // 3. Begin. The caller has entered the hooks, and the clock starts when it leaves them.

  void begin(ThreadState thread, IrView input) {
    if (instrumentor.needs().has(Needs.CHANGED) || instrumentor.needs().has(Needs.INPUT)) {
      try {
        results.keepInput(input.keep());
      } catch (RuntimeException | Error e) {
        if (!instrumentor.dropThoseThatPrint(
            "can't print the input of " + step.outsideView() + ": " + e)) {
          throw cannotPrint("input", e);
        }
      }
    }
    instrumentor.beforePass(step, input);
    home = thread;
    begun = true;
    thread.push(this);
    entry = isFromHost() ? context.openSteps().add(this) : null;
  }

  // 4. While the body runs, on its own thread or on a worker.

  boolean shouldRewrite(String kind, Supplier<String> what) {
    if (!results.collects(Needs.REWRITES)) {
      return true;
    }
    ThreadState thread = ThreadState.current();
    List<Integer> position = thread.unit().mapPosition();
    thread.enterHooks();
    try {
      Rewrite rewrite = new Rewrite(position, kind, results.nextRewrite(position, kind), what);
      boolean allowed = instrumentor.shouldRewrite(step, rewrite);
      if (allowed) {
        results.madeRewrite(kind);
      }
      return allowed;
    } finally {
      thread.leaveHooks();
    }
  }

  void usedAnalysis(AnalysisUse use) {
    ThreadState thread = ThreadState.current();
    thread.enterHooks();
    try {
      instrumentor.afterAnalysis(step, use);
    } finally {
      thread.leaveHooks();
    }
  }

  // 5. End. Only the first ending counts, whichever thread brings it.

  /** Ends the step with its output, which is either given or fetched on demand. */
  void end(
      ThreadState thread,
      @Nullable Object ir,
      @Nullable Supplier<?> supplier,
      boolean knownUnchanged) {
    if (!claimEnding(thread)) {
      return;
    }
    IrView output =
        ir != null
            ? IrView.inside(thread.unit(), context, step.unit(), ir)
            : new IrView(context, step.unit(), null, supplier);
    try {
      if (knownUnchanged) {
        results.setChanged(false);
      } else if (instrumentor.needs().has(Needs.CHANGED) && results.input() != null) {
        compareWithInput(thread, output);
      }
      StepRejectedException verdict = instrumentor.afterPass(step, output);
      if (verdict != null) {
        blame(thread, step, verdict);
        failRunIfOutermost();
        instrumentor.passRejected(step, verdict);
        throw verdict;
      }
    } finally {
      thread.leaveHooks();
      output.expire();
      results.keepInput(null);
    }
  }

  private void compareWithInput(ThreadState thread, IrView output) {
    try {
      results.setChanged(output.differsFrom(step.input()));
    } catch (RuntimeException | Error e) {
      if (!instrumentor.dropThoseThatPrint(
          "can't print the output of " + step.outsideView() + ": " + e)) {
        FlipbookException failure = cannotPrint("output", e);
        blame(thread, step, failure);
        instrumentor.passFailed(step, failure);
        throw failure;
      }
    }
  }

  private FlipbookException cannotPrint(String which, Throwable cause) {
    return new FlipbookException("can't print the " + which + " of " + step + ": " + cause, cause);
  }

  /** Ends the step with a failure. What the instruments throw is suppressed in the cause. */
  void fail(ThreadState thread, Throwable cause) {
    if (!claimEnding(thread)) {
      return;
    }
    try {
      blame(thread, step, cause);
      failRunIfOutermost();
      instrumentor.passFailed(step, cause);
    } finally {
      thread.leaveHooks();
      results.keepInput(null);
    }
  }

  /**
   * The failure of a {@link Pass} counts when it leaves its pipeline, in {@link Lowering#apply}.
   */
  private void failRunIfOutermost() {
    if (isFromHost() && step.parent().isEmpty() && results.collects(Needs.RUNS)) {
      step.pipelineRun().markFailed();
    }
  }

  /** Stops the clock and enters the hooks, unless the step has not begun or has ended. */
  private boolean claimEnding(ThreadState thread) {
    if (!begun || !ENDED.compareAndSet(this, 0, 1)) {
      return false;
    }
    if (entry != null) {
      entry.remove();
    }
    stop(thread);
    thread.enterHooks();
    if (parent != null && step.hasParentInAnyRun()) {
      parent.stopwatch().addChild(stopwatch());
    }
    return true;
  }

  /** Hands the thread's time back to the step beneath, and leaves the ending for later. */
  void stopClock(ThreadState thread) {
    if (begun && !stopped) {
      stop(thread);
      thread.enterHooks();
      thread.leaveHooks();
    }
  }

  private void stop(ThreadState thread) {
    if (!stopped) {
      stopwatch().stop(thread == home);
      stopped = true;
    }
    home = null;
    hostScope = null;
  }

  /** Records a failure, and names the step in a note on the exception. */
  private static void blame(ThreadState thread, Step step, Throwable cause) {
    if (beganInside(step, cause, thread.failure())
        || beganInside(step, cause, step.context().lastFailure())) {
      return;
    }
    ThreadState.Failure failure = new ThreadState.Failure(cause, step);
    thread.setFailure(failure);
    step.context().recordFailure(failure);
    addNote(cause, "in " + step.describeForErrors());
  }

  /** Returns whether the exception is only passing through, from a step that began later. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean beganInside(
      Step step, Throwable cause, ThreadState.@Nullable Failure failure) {
    return failure != null
        && failure.cause() == cause
        && failure.step().context().inheritsFrom(step.context())
        && failure.step().number() > step.number();
  }

  private static void addNote(Throwable cause, String note) {
    if (cause.getSuppressed().length < MOST_NOTES) {
      cause.addSuppressed(new FlipbookException(note));
    }
  }

  @Override
  public void addOpenSteps(Collection<StepRunner> open) {
    open.add(this);
  }

  Step step() {
    return step;
  }

  Decision decision() {
    return decision;
  }

  /** Returns the scope of a step that a host pushed. Its analyses last for this step alone. */
  synchronized Scope hostScope() {
    if (hostScope == null) {
      UnitState unit = new UnitState();
      unit.enter();
      hostScope = new Scope(context, null, unit, this);
    }
    return hostScope;
  }

  StepResults results() {
    return results;
  }

  Stopwatch stopwatch() {
    return results.stopwatch();
  }

  /** Returns whether a host runs the pass. */
  boolean isFromHost() {
    return body == null;
  }

  boolean hasBegun() {
    return begun;
  }

  /** Returns whether the step is done with its thread. */
  boolean hasStopped() {
    return stopped;
  }
}
