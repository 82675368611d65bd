package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.Labels;
import dev.flipbook.pipeline.internal.TaskTimes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Map;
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
  static final long NO_NUMBER = -1;
  private static final VarHandle ENDED = endedHandle();

  static {
    TaskTimes.findWith(step -> step.audience.tasks ? step.notes().tasks : null);
  }

  final PassContext context;
  final Audience audience;
  final @Nullable Step parent;
  private final @Nullable Group group;
  private final PassInfo info;
  private final @Nullable PassBody<?, ?> body;
  private final String unit;
  private final long number;
  private final long occurrence;
  private final boolean optional;

  /** The open step beneath this one on its thread, which need not be its parent. */
  @Nullable Step below;

  @Nullable Lane lane;
  @Nullable IrView input;
  @Nullable Boolean changed;
  final Stopwatch stopwatch;
  private volatile boolean ended;

  /** Whether a host has said that the body is over, though the step has not ended. */
  boolean clockStopped;

  private volatile @Nullable Notes notes;

  Step(
      PassContext context,
      Audience audience,
      PassInfo info,
      @Nullable PassBody<?, ?> body,
      String unit,
      long number,
      long occurrence,
      boolean optional,
      @Nullable Step parent,
      @Nullable Group group) {
    this.context = context;
    this.audience = audience;
    this.info = info;
    this.body = body;
    this.unit = unit;
    this.number = number;
    this.occurrence = occurrence;
    this.optional = optional;
    this.parent = parent;
    this.group = group;
    this.stopwatch = audience.newStopwatch(context);
  }

  /** Returns the innermost watched step that this thread runs or is a worker of. */
  public static Optional<Step> current() {
    return Optional.ofNullable(Lane.anyStep ? Lane.current().step() : null);
  }

  /** Returns the name of the pass. */
  public String name() {
    return info.name();
  }

  /** Returns the place in start order, from 0. A pass that is off has -1. */
  public long number() {
    return number;
  }

  /** Returns the unit that a host named, or the empty string for the whole IR. */
  public String unit() {
    return unit;
  }

  /**
   * Returns how many times this pass has been reached for this unit, this time included: the 2 of
   * {@code dce#2}. It is 0 for a step that failed with no instrument watching.
   */
  public long occurrence() {
    return occurrence;
  }

  /** Returns whether a selector such as {@code dce} or {@code dce#2} names this step. */
  public boolean matches(String selector) {
    return Selection.matches(selector, name(), occurrence);
  }

  /** Returns the number and the name, as in {@code 007_dce}; with no number, the name. */
  public String label() {
    return Labels.step(number, name());
  }

  /** Returns the metadata of the pass. */
  public PassInfo info() {
    return info;
  }

  /** Returns the options set on the pass, as they were written. */
  public Map<String, String> options() {
    return body == null ? Map.of() : body.options;
  }

  /** Returns the pass alone, with its options, to run again. A step that a host pushed has none. */
  public Optional<Lowering<?, ?>> pass() {
    return body == null ? Optional.empty() : Optional.of(body.asLowering());
  }

  /** Returns whether instruments are asked about this step and may veto it. */
  public boolean isOptional() {
    return optional;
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
    return Optional.ofNullable(changed);
  }

  /**
   * Returns the IR as it was before the step. Of a mutable IR only the whole text is left.
   *
   * @throws IllegalStateException outside the step's ending hooks, or without {@link Needs#INPUT}
   */
  public IrView input() {
    if (input == null) {
      throw new IllegalStateException(
          "a step's input is kept until its ending, for instruments that ask for Needs.INPUT");
    }
    return input;
  }

  /** Returns the reading of the context's clock when the body started. */
  public long startNanos() {
    return stopwatch.start;
  }

  /** Returns the reading of the context's clock when the body ended. */
  public long endNanos() {
    return stopwatch.end;
  }

  /** Returns the time in the body, less child steps and instruments. */
  public long selfNanos() {
    return stopwatch.self;
  }

  /** Returns the time in the body and its child steps, less instruments. */
  public long totalNanos() {
    return stopwatch.self + stopwatch.children;
  }

  /** Returns how far a {@linkplain Needs#meter meter} rose in the body, less child steps. */
  public long self(LongSupplier meter) {
    return stopwatch.self(meter);
  }

  /** Returns how far a {@linkplain Needs#meter meter} rose in the body and its child steps. */
  public long total(LongSupplier meter) {
    return stopwatch.total(meter);
  }

  /** Returns what the pass counted, sorted by name. */
  public Map<String, Long> statistics() {
    return notes == null ? Map.of() : notes.statistics();
  }

  /** Returns what the pass said, sorted by unit and then in the order said. */
  public List<Remark> remarks() {
    return notes == null ? List.of() : notes.remarks();
  }

  /**
   * Returns the nanoseconds spent in each task that ran inside the step. A key is the names of the
   * enclosing tasks and then the task's own.
   */
  public Map<List<String>, Long> tasks() {
    return notes == null ? Map.of() : notes.tasks.snapshot();
  }

  Notes notes() {
    Notes known = notes;
    return known != null ? known : firstNotes();
  }

  private synchronized Notes firstNotes() {
    if (notes == null) {
      notes = new Notes();
    }
    return notes;
  }

  /** Returns true to the one caller that may deliver the step's ending. */
  boolean claimEnding() {
    return ENDED.compareAndSet(this, false, true);
  }

  /** Returns whether the step is done with its thread. */
  boolean hasStopped() {
    return ended || clockStopped;
  }

  private static VarHandle endedHandle() {
    try {
      return MethodHandles.lookup().findVarHandle(Step.class, "ended", boolean.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Step.ended", e);
    }
  }

  @Override
  public String toString() {
    return "step " + label() + (unit.isEmpty() ? "" : " on " + unit);
  }
}
