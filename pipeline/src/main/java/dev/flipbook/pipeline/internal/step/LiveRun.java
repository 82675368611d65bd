package dev.flipbook.pipeline.internal.step;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PipelineRun;
import dev.flipbook.pipeline.internal.Failures;
import dev.flipbook.pipeline.internal.unit.UnitState;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One compile: the life of a named context, or one call of an outermost pipeline. */
public final class LiveRun extends PipelineRun {
  private final StepContext context;
  private final @Nullable String name;
  private final long startNanos;
  private volatile boolean failed;

  LiveRun(StepContext context, @Nullable String name) {
    this.context = context;
    this.name = name;
    this.startNanos = context.nanoTime();
  }

  /** Runs an outermost pipeline as a run of its own, or as a part of its context's named one. */
  public static <R> R around(ThreadState thread, StepContext context, Supplier<R> pipeline) {
    LiveRun named = context.namedRun();
    LiveRun run = named != null ? named : new LiveRun(context, null);
    Hooks told = named != null ? Hooks.NONE : context.settings().hooks();
    UnitState unit = thread.unit();
    PipelineRun outer = unit.run();
    unit.setRun(run);
    R result;
    try {
      result = pipeline.get();
    } catch (Throwable e) {
      run.markFailed();
      Failures.suppress(e, run.end(thread, told));
      throw e;
    } finally {
      unit.setRun(outer);
    }
    Failures.raise(run.end(thread, told));
    return result;
  }

  /** Tells the instruments that the run has ended, and returns the first of their failures. */
  public @Nullable FlipbookException end(ThreadState thread, Hooks hooks) {
    FlipbookException failure = hooks.call(thread, Hook.AFTER_RUN, null, this);
    thread.resumeClock();
    return failure;
  }

  public void markFailed() {
    failed = true;
  }

  @Nullable String name() {
    return name;
  }

  @Override
  public PassContext context() {
    return context;
  }

  @Override
  public Duration elapsed() {
    return Duration.ofNanos(context.nanoTime() - startNanos);
  }

  @Override
  public boolean hasFailed() {
    return failed;
  }
}
