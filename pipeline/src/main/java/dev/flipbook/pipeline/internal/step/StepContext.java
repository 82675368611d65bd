package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PipelineRun;
import dev.flipbook.pipeline.Step;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A context as its steps know it: its settings, its run, and the steps that are open or failed. */
public abstract non-sealed class StepContext extends PassContext {
  /** The context from which this one inherits. */
  private final @Nullable StepContext parent;

  private final @Nullable LongSupplier clock;
  private final OpenSteps openSteps = new OpenSteps();

  /** The named run that this context is or is inside, or else the run of a host's steps. */
  private volatile @Nullable LiveRun run;

  private volatile @Nullable Blame blame;

  /**
   * Makes a context.
   *
   * @param clock null for the system's
   * @param name the name of the run that this context starts
   * @param enclosing the context with whose named run this one goes on, if it starts none
   */
  @SuppressWarnings("this-escape") // The run only reads the clock.
  protected StepContext(
      @Nullable StepContext parent,
      @Nullable LongSupplier clock,
      @Nullable String name,
      @Nullable StepContext enclosing) {
    this.parent = parent;
    this.clock = clock != null || parent == null ? clock : parent.clock;
    this.run =
        name != null ? new LiveRun(this, name) : enclosing == null ? null : enclosing.namedRun();
  }

  public abstract Settings settings();

  /** Returns how many threads may work on the units of one IR. */
  public abstract int threads();

  @Override
  public final long nanoTime() {
    return clock == null ? System.nanoTime() : clock.getAsLong();
  }

  public final OpenSteps openSteps() {
    return openSteps;
  }

  // Runs.

  @Override
  public final Optional<String> name() {
    LiveRun named = namedRun();
    return named == null ? Optional.empty() : Optional.ofNullable(named.name());
  }

  public final @Nullable LiveRun namedRun() {
    LiveRun known = run;
    return known != null && known.name() != null ? known : null;
  }

  /** Returns whether a pipeline that starts now is an outermost one, and an instrument cares. */
  public final boolean startsRun(ThreadState thread) {
    return settings().tracksRuns() && thread.makesSteps() && !goesOnWith(thread.unit().run());
  }

  /** Returns whether a pipeline in this context is a part of the run that its thread is in. */
  protected final boolean goesOnWith(@Nullable PipelineRun current) {
    return current instanceof LiveRun live && (live.name() != null ? live : null) == namedRun();
  }

  /** A step that a host pushes outside any pipeline belongs to the life of its context. */
  final LiveRun runOfStep(@Nullable PipelineRun current) {
    if (goesOnWith(current)) {
      return (LiveRun) requireNonNull(current);
    }
    synchronized (openSteps) {
      if (run == null) {
        run = new LiveRun(this, null);
      }
      return run;
    }
  }

  @Override
  public final void failRun() {
    runOfStep(null).markFailed();
  }

  /** Returns the run that ends when this context closes, if there is one. */
  protected final @Nullable LiveRun ownRun() {
    LiveRun known = run;
    return known != null && known.context() == this ? known : null;
  }

  // Failures.

  @Override
  public final Optional<Step> lastFailedStep() {
    return Optional.ofNullable(blame).map(Blame::step);
  }

  final @Nullable Blame blame() {
    return blame;
  }

  final void setBlame(Blame latest) {
    for (StepContext each = this; each != null; each = each.parent) {
      each.blame = latest;
    }
  }

  final boolean inheritsFrom(StepContext other) {
    return this == other || (parent != null && parent.inheritsFrom(other));
  }
}
