package dev.flipbook.pipeline;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of one pass.
 *
 * <p>Its {@linkplain #number number} is the same in dumps, traces, errors and bisection. Its key,
 * made of {@link #unit}, {@link #name} and {@link #occurrence}, stays the same when threads reorder
 * the numbers. What was measured is there from the step's ending on, if an instrument {@linkplain
 * PassInstrument#needs needs} it; otherwise it is zero or empty.
 */
public final class Step {
  private static final long NO_NUMBER = -1;

  private final PassContext context;
  private final RunState run;
  private final Origin origin;
  private final StepResults results;
  private final @Nullable Step parent;
  private final @Nullable Group group;
  private final long occurrence;
  private long number = NO_NUMBER;

  /**
   * The same step as the instruments from {@code FLIPBOOK} see it. They count the steps of the
   * whole process, and that must not change the numbers that the program's own instruments get.
   */
  private final Step outsideView;

  /**
   * What was reached.
   *
   * @param body null for a step that a host pushed
   */
  record Origin(
      PassInfo info,
      @Nullable PassBody<?, ?> body,
      String unit,
      boolean nested,
      boolean optional,
      @Nullable PipelineRun whole) {}

  /** Makes a step that has no number yet, and counts its occurrence. */
  static Step reached(
      PassContext context,
      Instrumentor instrumentor,
      Origin origin,
      StepResults results,
      @Nullable Step parent,
      @Nullable Group group) {
    RunState run = context.run();
    RunState outsideRun = context.outsideRun();
    boolean countOwn = counts(instrumentor, /* outside= */ false, origin);
    boolean countOutside = counts(instrumentor, /* outside= */ true, origin);
    if (outsideRun == run) {
      return new Step(context, run, origin, results, parent, group, countOwn || countOutside, null);
    }
    Step outside =
        new Step(context, outsideRun, origin, results, parent, group, countOutside, null);
    return new Step(context, run, origin, results, parent, group, countOwn, outside);
  }

  private static boolean counts(Instrumentor instrumentor, boolean outside, Origin origin) {
    return origin.unit.isEmpty()
        ? instrumentor.has(outside)
        : instrumentor.readsOccurrences(outside);
  }

  /** Makes a step for the report of a failure that no instrument saw. */
  static Step unwatched(PassContext context, PassBody<?, ?> body, String unit, long number) {
    Origin origin = new Origin(body.info(), body, unit, false, false, null);
    StepResults results = new StepResults(Needs.NOTHING, context.clock());
    Step step = new Step(context, context.run(), origin, results, null, null, false, null);
    step.number = number;
    return step;
  }

  private Step(
      PassContext context,
      RunState run,
      Origin origin,
      StepResults results,
      @Nullable Step parent,
      @Nullable Group group,
      boolean counted,
      @Nullable Step outsideView) {
    this.context = context;
    this.run = run;
    this.origin = origin;
    this.results = results;
    this.parent = parent == null ? null : parent.inRun(run);
    this.group = group == null ? null : group.inRun(run, this.parent);
    this.occurrence = counted ? run.nextOccurrence(origin.info.name(), origin.unit) : 0;
    this.outsideView = outsideView == null ? this : outsideView;
  }

  /** Returns the innermost watched step that this thread runs or is a worker of. */
  public static Optional<Step> current() {
    StepRunner runner = ThreadState.currentStep();
    return runner == null ? Optional.empty() : Optional.of(runner.step());
  }

  /** Returns the label of a step with this number and name, as {@link #label()} does. */
  public static String label(long number, String pass) {
    return number < 0 ? pass : (number < 10 ? "00" : number < 100 ? "0" : "") + number + "_" + pass;
  }

  /** Returns the name of the pass. */
  public String name() {
    return origin.info.name();
  }

  /** Returns the place in start order, from 0. A pass that is off has -1. */
  public long number() {
    return number;
  }

  /**
   * Returns the unit that a {@link ForEach} or a host named, or the empty string for the whole IR.
   */
  public String unit() {
    return origin.unit;
  }

  /**
   * Returns how many times this pass has been reached for this unit, this time included: the 2 of
   * {@code dce#2}. It is 0 if it was not counted, because no instrument {@linkplain
   * Needs#exceptOccurrences reads it}.
   */
  public long occurrence() {
    return occurrence;
  }

  /**
   * Returns whether a selector such as {@code dce}, {@code dce#2} or {@code dce@f} names this step.
   */
  public boolean matches(String selector) {
    Selector parsed = Selector.parse(selector, name());
    return parsed != null && parsed.matches(occurrence, unit(), origin.nested);
  }

  /** Returns the number and the name, as in {@code 007_dce}; with no number, the name. */
  public String label() {
    return label(number, name());
  }

  /** Returns the metadata of the pass. */
  public PassInfo info() {
    return origin.info;
  }

  /** Returns the options set on the pass, as they were written. */
  public Map<String, String> options() {
    return origin.body == null ? Map.of() : origin.body.options();
  }

  /**
   * Returns the pass alone, with its options, to run again. A step that a host pushed has none.
   * Taken during a hook inside a {@link ForEach}, it keeps the results that {@link Scope#outer}
   * gives there.
   */
  public Optional<Lowering<?, ?>> pass() {
    return origin.body == null
        ? Optional.empty()
        : Optional.of(origin.body.asLowering(ThreadState.current().unit()));
  }

  /** Returns whether a host reported the step, and so runs the pass itself. */
  public boolean isFromHost() {
    return origin.body == null;
  }

  /** Returns whether instruments are asked about this step and may veto it. */
  public boolean isOptional() {
    return origin.optional;
  }

  /** Returns the step whose pass called this one. */
  public Optional<Step> parent() {
    return Optional.ofNullable(parent);
  }

  /** Returns the group that has this pass as a member. */
  public Optional<Group> group() {
    return Optional.ofNullable(group);
  }

  /** Returns the context in which the step runs. */
  public PassContext context() {
    return context;
  }

  /** Returns whether the step changed the IR's content, or nothing if that is unknown. */
  public Optional<Boolean> changed() {
    return results.changed();
  }

  /**
   * Returns the IR as it was before the step. Of a mutable IR only the whole text is left.
   *
   * @throws IllegalStateException outside the step's ending hooks, or without {@link Needs#INPUT}
   */
  public IrView input() {
    IrView input = results.input();
    if (input == null) {
      throw new IllegalStateException(
          "a step's input is kept until its ending, for instruments that ask for Needs.INPUT");
    }
    return input;
  }

  /** Returns the reading of the context's clock when the body started. */
  public long startNanos() {
    return results.stopwatch().startNanos();
  }

  /** Returns the reading of the context's clock when the body ended. */
  public long endNanos() {
    return results.stopwatch().endNanos();
  }

  /** Returns the time in the body, less child steps and instruments. */
  public long selfNanos() {
    return results.stopwatch().selfNanos();
  }

  /** Returns the time in the body and its child steps, less instruments. */
  public long totalNanos() {
    return results.stopwatch().totalNanos();
  }

  /** Returns how far a {@linkplain Needs#meter meter} rose in the body, less child steps. */
  public long self(LongSupplier meter) {
    return results.stopwatch().self(meter);
  }

  /** Returns how far a {@linkplain Needs#meter meter} rose in the body and its child steps. */
  public long total(LongSupplier meter) {
    return results.stopwatch().total(meter);
  }

  /** Returns what the pass counted, sorted by name. */
  public Map<String, Long> statistics() {
    return results.statistics();
  }

  /** Returns how many rewrites of each kind the pass was allowed, with {@link Needs#REWRITES}. */
  public Map<String, Long> rewrites() {
    return results.rewrites();
  }

  /**
   * Returns the compile that the step is a part of.
   *
   * @throws IllegalStateException without {@link Needs#RUNS}
   */
  public PipelineRun pipelineRun() {
    if (origin.whole == null) {
      throw new IllegalStateException(
          "a step's run is kept for instruments that ask for Needs.RUNS");
    }
    return origin.whole;
  }

  /** Returns what the pass said, sorted by unit and then in the order said. */
  public List<Remark> remarks() {
    return results.remarks();
  }

  /**
   * Returns the nanoseconds spent in each task that ran inside the step. A key is the names of the
   * enclosing tasks and analyses, and then the task's own.
   */
  public Map<List<String>, Long> tasks() {
    return results.taskNanos();
  }

  /** Returns whether an instrument needs {@link #tasks}, so that it is worth timing one. */
  public boolean collectsTasks() {
    return results.collects(Needs.TASKS);
  }

  /**
   * Adds to the time of a task, for a compiler that has timers of its own. The task gets a line
   * under its pass in the timing tree. It may be called from any thread while the step runs.
   *
   * @param path the names of the enclosing tasks, and then the task's own
   */
  public void addTaskTime(List<String> path, long nanos) {
    if (collectsTasks()) {
      results.tasks().add(path, nanos);
    }
  }

  /**
   * Says in which task the calling thread now works, so that the analyses that it asks for show
   * under that task. A worker that is in none counts as in the task of the step's own thread. On
   * that thread, the time that hooks and child steps take from now on is left out of the task's.
   *
   * @param path as for {@link #addTaskTime}, or empty for no task
   */
  public void setOpenTask(List<String> path) {
    if (collectsTasks()) {
      results.tasks().setOpen(path);
    }
  }

  /**
   * Returns this step as the instruments of a context number it, for an instrument that got it from
   * {@link #current}. The numbers differ only when {@code FLIPBOOK} watches several contexts.
   */
  public Step seenFrom(PassContext watcher) {
    return Objects.requireNonNullElse(inRun(watcher.run()), this);
  }

  void takeNumber() {
    number = run.nextNumber();
    if (outsideView != this) {
      outsideView.takeNumber();
    }
  }

  StepResults results() {
    return results;
  }

  Step outsideView() {
    return outsideView;
  }

  /** Returns this step as a run sees it, or null if it is no part of that run. */
  @Nullable Step inRun(RunState other) {
    return run == other ? this : outsideView.run == other ? outsideView : null;
  }

  boolean hasParentInAnyRun() {
    return parent != null || outsideView.parent != null;
  }

  /** Gives the number that the dumps from outside have, and the program's own if it has a use. */
  String describeForErrors() {
    boolean both = outsideView.number != number && context.settings().instrumentor().has(false);
    return outsideView
        + (both ? " (" + label() + " in its own context)" : "")
        + context.name().map(name -> " of the run " + name).orElse("");
  }

  @Override
  public String toString() {
    return "step " + label() + (unit().isEmpty() ? "" : " on " + unit());
  }
}
