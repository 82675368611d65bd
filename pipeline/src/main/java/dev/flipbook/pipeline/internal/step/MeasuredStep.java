package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.UnitPath;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What instruments read of a step: its numbers, its place and its times. A timed step is this one
 * object of 80 bytes, and what only some instruments need is in its {@link StepDetails}.
 *
 * <p>The instruments from {@code FLIPBOOK} count the steps of the whole process, and that must not
 * change the numbers that the program's own instruments get. So a step keeps its place in both
 * counts, and answers with the one of the {@link Caller} that is asking.
 */
public abstract sealed class MeasuredStep extends Step permits LiveStep {
  static final long NO_NUMBER = -1;

  /** The start of a step whose clock has never run, and the end of one whose clock is running. */
  private static final long NOT_YET = Long.MIN_VALUE;

  final Settings settings;
  private final @Nullable PassBody<?, ?> body;
  private final UnitPath unit;
  private final @Nullable LiveStep parent;
  private final @Nullable LiveGroup group;
  private volatile @Nullable StepDetails details;
  private long number = NO_NUMBER;
  private long outsideNumber = NO_NUMBER;
  private long start = NOT_YET;
  private long end;

  /** The sum of the readings at which the clock stopped, less those at which it started. */
  private long self;

  MeasuredStep(
      ThreadState thread,
      Settings settings,
      @Nullable PassBody<?, ?> body,
      UnitPath unit,
      @Nullable LiveStep parent,
      @Nullable LiveGroup group) {
    thread.checkRoom();
    this.settings = settings;
    this.body = body;
    this.unit = unit;
    this.parent = parent;
    this.group = group;
    if (settings.tracksRuns()) {
      details().setRun(settings.context().runOfStep(thread.unit().run()));
    }
  }

  // Numbers.

  final void takeNumber(ThreadState thread) {
    Numbering outside = settings.outsideNumbering();
    number = thread.nextNumber(settings.numbering());
    outsideNumber = outside == null ? number : thread.nextNumber(outside);
  }

  /** Numbers the step of a pass that nobody watched, for the report of its failure. */
  final void setNumber(long taken) {
    number = taken;
    outsideNumber = taken;
  }

  final void countOccurrence() {
    if (settings.hooks().readOccurrences()) {
      details()
          .setOccurrences(
              settings.nextOccurrence(Caller.PROGRAM, name(), unit),
              settings.nextOccurrence(Caller.OUTSIDE, name(), unit));
    }
  }

  final long number(Caller caller) {
    return caller == Caller.OUTSIDE ? outsideNumber : number;
  }

  @Override
  public final long number() {
    return number == outsideNumber ? number : number(settings.caller());
  }

  @Override
  public final long numberSeenBy(PassInstrument instrument) {
    return number == outsideNumber ? number : number(settings.hooks().callerOf(instrument));
  }

  @Override
  public final long occurrence() {
    return known().occurrence(settings.caller());
  }

  @Override
  public final Optional<Step> parent() {
    return Optional.ofNullable(settings.visible(parent));
  }

  @Override
  public final Optional<Group> group() {
    return Optional.ofNullable(group != null && group.hasMember(settings, parent) ? group : null);
  }

  // The clock. It runs while the step is its thread's latest, and no hook is running.

  /**
   * Starts the clock, unless it is running.
   *
   * @param stopped a step whose clock has just stopped, so that its reading can serve for both
   */
  final void resume(@Nullable MeasuredStep stopped) {
    if (end == NOT_YET) {
      return;
    }
    if (settings.hasMeters()) {
      details().meters(settings).resume();
    }
    long now = stopped != null && stopped.settings == settings ? stopped.end : settings.now();
    start = start == NOT_YET ? now : start;
    self -= now;
    end = NOT_YET;
  }

  /** Stops the clock, and returns whether it was running. */
  final boolean pause() {
    if (end != NOT_YET) {
      return false;
    }
    end = settings.now();
    self += end;
    if (settings.hasMeters()) {
      details().meters(settings).pause();
    }
    return true;
  }

  /** Ends a step that is not its thread's latest. Meters count per thread, so none is read. */
  final void stopWithoutMeters() {
    long now = settings.now();
    self += end == NOT_YET ? now : 0;
    start = start == NOT_YET ? now : start;
    end = now;
  }

  final void addToParent(ThreadState thread) {
    if (parent != null && settings.isMeasured() && settings.sharesACountWith(parent.settings)) {
      parent.details().addChild(parent.settings, totalNanos(), known(), thread.isLatest(parent));
    }
  }

  /** Returns for how long the clock was stopped before it last started. */
  final long pausedNanos() {
    return (end == NOT_YET ? 0 : end) - startNanos() - self;
  }

  @Override
  public final long startNanos() {
    return start == NOT_YET ? 0 : start;
  }

  @Override
  public final long endNanos() {
    return end == NOT_YET ? 0 : end;
  }

  @Override
  public final long selfNanos() {
    return end == NOT_YET ? 0 : self;
  }

  @Override
  public final long totalNanos() {
    return selfNanos() + known().childNanos();
  }

  @Override
  public final long self(LongSupplier meter) {
    return known().amount(meter, /* withChildren= */ false);
  }

  @Override
  public final long total(LongSupplier meter) {
    return known().amount(meter, /* withChildren= */ true);
  }

  // What was reached.

  @Override
  public PassInfo info() {
    return requireNonNull(body).info();
  }

  /** Returns the pass with its options, or null if a host runs it. */
  public final @Nullable PassBody<?, ?> body() {
    return body;
  }

  @Override
  public final UnitPath unitPath() {
    return unit;
  }

  @Override
  public final StepContext context() {
    return settings.context();
  }

  // The details.

  /** Returns the details to write to, which the step's workers may do too. */
  final StepDetails details() {
    StepDetails made = details;
    return made != null ? made : makeDetails();
  }

  private synchronized StepDetails makeDetails() {
    StepDetails made = details;
    if (made == null) {
      made = new StepDetails();
      details = made;
    }
    return made;
  }

  /** Returns the details to read. */
  final StepDetails known() {
    StepDetails made = details;
    return made != null ? made : StepDetails.NONE;
  }

  final void forgetInput() {
    if (known().input() != null) {
      details().keepInput(null);
    }
  }

  @Override
  public final Optional<Boolean> changed() {
    return Optional.ofNullable(known().changed());
  }

  @Override
  public final IrView input() {
    return kept(known().input(), "input is kept until its ending,", "INPUT");
  }

  @Override
  public final LiveRun pipelineRun() {
    return kept(known().run(), "run is kept", "RUNS");
  }

  private static <T> T kept(@Nullable T value, String what, String need) {
    if (value == null) {
      throw new IllegalStateException(
          "a step's " + what + " for instruments that ask for Needs." + need);
    }
    return value;
  }

  @Override
  public final Map<String, Long> statistics() {
    return known().statistics();
  }

  @Override
  public final Map<String, Long> rewrites() {
    return known().rewrites();
  }

  @Override
  public final List<Remark> remarks() {
    return known().remarks();
  }

  @Override
  public final Map<List<String>, Long> tasks() {
    return known().taskNanos();
  }

  @Override
  public final boolean collectsTasks() {
    return settings.hooks().need(Needs.TASKS);
  }

  @Override
  public final void addTaskTime(List<String> path, long nanos) {
    if (collectsTasks()) {
      details().tasks(this).add(path, nanos);
    }
  }

  @Override
  public final void setOpenTask(List<String> path) {
    if (collectsTasks()) {
      details().tasks(this).setOpen(path);
    }
  }
}
