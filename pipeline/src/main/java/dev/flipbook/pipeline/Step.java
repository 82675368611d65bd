package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.selection.Selector;
import dev.flipbook.pipeline.internal.step.HostStep;
import dev.flipbook.pipeline.internal.step.MeasuredStep;
import dev.flipbook.pipeline.internal.step.PassBody;
import dev.flipbook.pipeline.internal.step.ThreadState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * One execution of one pass.
 *
 * <p>Its {@linkplain #number number} is the same in dumps, traces, errors and bisection. Its key,
 * made of {@link #unit}, {@link #name} and {@link #occurrence}, stays the same when threads reorder
 * the numbers. What was measured is there from the step's ending on, if an instrument {@linkplain
 * PassInstrument#needs needs} it; otherwise it is zero or empty.
 */
public abstract sealed class Step permits MeasuredStep {
  /** Called by the pass manager. */
  protected Step() {}

  /** Returns the innermost watched step that this thread runs or is a worker of. */
  public static Optional<Step> current() {
    return Optional.ofNullable(ThreadState.currentStep());
  }

  /** Returns the label of a step with this number and name, as {@link #label()} does. */
  public static String label(long number, String pass) {
    return number < 0 ? pass : (number < 10 ? "00" : number < 100 ? "0" : "") + number + "_" + pass;
  }

  /** Returns the name of the pass. */
  public String name() {
    return info().name();
  }

  /**
   * Returns the place in start order, from 0. A pass that is off has -1. In the hooks of an
   * instrument from {@code FLIPBOOK} this is the place in the whole process, and anywhere else the
   * one that the program's own instruments get.
   */
  public abstract long number();

  /** Returns the number that an instrument gets in its hooks, for its work outside them. */
  public abstract long numberSeenBy(PassInstrument instrument);

  /**
   * Returns the unit that a {@link ForEach} or a host named, or the empty string for the whole IR.
   */
  public String unit() {
    return unitPath().toString();
  }

  /** Returns the unit as a list of names, which tells nesting from a slash in a name. */
  public abstract UnitPath unitPath();

  /**
   * Returns how many times this pass has been reached for this unit, this time included: the 2 of
   * {@code dce#2}. It is 0 if it was not counted, because no instrument {@linkplain
   * Needs#exceptOccurrences reads it}.
   */
  public abstract long occurrence();

  /**
   * Returns whether a selector such as {@code dce}, {@code dce#2} or {@code dce@f} names this step.
   */
  public boolean matches(String selector) {
    Selector parsed = Selector.parse(selector, name());
    return parsed != null && parsed.matches(occurrence(), unitPath());
  }

  /** Returns the number and the name, as in {@code 007_dce}; with no number, the name. */
  public String label() {
    return label(number(), name());
  }

  /** Returns the metadata of the pass. */
  public abstract PassInfo info();

  /** Returns the options set on the pass, as they were written. */
  public Map<String, String> options() {
    PassBody<?, ?> body = ((MeasuredStep) this).body();
    return body == null ? Map.of() : body.options();
  }

  /**
   * Returns the pass alone, with its options, to run again. A step that a host pushed has none.
   * Taken during a hook inside a {@link ForEach}, it keeps the results that {@link Scope#outer}
   * gives there.
   */
  public Optional<Lowering<?, ?>> pass() {
    return Optional.ofNullable(((MeasuredStep) this).body())
        .map(body -> new SingleLowering<>(body.asMandatory(ThreadState.current().unit())));
  }

  /** Returns whether a host reported the step, and so runs the pass itself. */
  public boolean isFromHost() {
    return this instanceof HostStep;
  }

  /** Returns whether instruments are asked about this step and may veto it. */
  public abstract boolean isOptional();

  /** Returns the step whose pass called this one. */
  public abstract Optional<Step> parent();

  /** Returns the group that has this pass as a member. */
  public abstract Optional<Group> group();

  /** Returns the context in which the step runs. */
  public abstract PassContext context();

  /** Returns whether the step changed the IR's content, or nothing if that is unknown. */
  public abstract Optional<Boolean> changed();

  /**
   * Returns the IR as it was before the step. Of a mutable IR only the whole text is left.
   *
   * @throws IllegalStateException outside the step's ending hooks, or without {@link Needs#INPUT}
   */
  public abstract IrView input();

  /** Returns the reading of the context's clock when the body started. */
  public abstract long startNanos();

  /** Returns the reading of the context's clock when the body ended. */
  public abstract long endNanos();

  /** Returns the time in the body, less child steps and instruments. */
  public abstract long selfNanos();

  /** Returns the time in the body and its child steps, less instruments. */
  public abstract long totalNanos();

  /** Returns how far a {@linkplain Needs#meter meter} rose in the body, less child steps. */
  public abstract long self(LongSupplier meter);

  /** Returns how far a {@linkplain Needs#meter meter} rose in the body and its child steps. */
  public abstract long total(LongSupplier meter);

  /** Returns what the pass counted, sorted by name. */
  public abstract Map<String, Long> statistics();

  /** Returns how many rewrites of each kind the pass was allowed, with {@link Needs#REWRITES}. */
  public abstract Map<String, Long> rewrites();

  /**
   * Returns the compile that the step is a part of.
   *
   * @throws IllegalStateException without {@link Needs#RUNS}
   */
  public abstract PipelineRun pipelineRun();

  /** Returns what the pass said, sorted by unit and then in the order said. */
  public abstract List<Remark> remarks();

  /**
   * Returns the nanoseconds spent in each task that ran inside the step. A key is the names of the
   * enclosing tasks and analyses, and then the task's own.
   */
  public abstract Map<List<String>, Long> tasks();

  /** Returns whether an instrument needs {@link #tasks}, so that it is worth timing one. */
  public abstract boolean collectsTasks();

  /**
   * Adds to the time of a task, for a compiler that has timers of its own. The task gets a line
   * under its pass in the timing tree. It may be called from any thread while the step runs.
   *
   * @param path the names of the enclosing tasks, and then the task's own
   */
  public abstract void addTaskTime(List<String> path, long nanos);

  /**
   * Says in which task the calling thread now works, so that the analyses that it asks for show
   * under that task. A worker that is in none counts as in the task of the step's own thread. On
   * that thread, the time that hooks and child steps take from now on is left out of the task's.
   *
   * @param path as for {@link #addTaskTime}, or empty for no task
   */
  public abstract void setOpenTask(List<String> path);

  @Override
  public String toString() {
    return "step " + label() + (unitPath().isWhole() ? "" : " on " + unit());
  }
}
