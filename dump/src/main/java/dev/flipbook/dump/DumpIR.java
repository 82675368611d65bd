package dev.flipbook.dump;

import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.internal.DumpOption;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.PipelineRun;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the IR after each step to a numbered file: {@code 000_const-fold.ir}, {@code 001_dce.ir},
 * and so on. The subdirectory {@code .flipbook} holds the inputs and a manifest, from which {@code
 * flipbook log}, {@code diff}, {@code find}, {@code compare} and {@code view} work.
 *
 * <p>The directory is not touched until the first pass finishes. A file appears whole or not at
 * all, so a killed run can be read up to its last finished step. Thread-safe. An instance serves
 * one context at a time, and each context is a new run. So is each {@linkplain
 * PassContext.Builder#name named} context that inherits from it. Unless told to refresh, it keeps
 * its earlier contexts' runs, and goes on in {@code out.2}, {@code out.3} and so on. {@code {name}}
 * and {@code {pid}} in the directory's path are filled in.
 *
 * <p>With {@link Builder#onlyIfFailed} or {@link Builder#onlyIfSlower} it is a flight recorder: it
 * holds each run in memory, and writes only those that go wrong.
 */
public final class DumpIR implements PassInstrument {
  private final DumpOptions options;
  private final Map<Step, RunSink.Ending> open = new ConcurrentHashMap<>();
  private volatile @Nullable Entered entered;
  private boolean hasServed;

  /**
   * The context that this instrument is in, and its runs.
   *
   * @param own the dump of the context itself
   * @param others the runs that end before the context does
   */
  private record Entered(PassContext context, Recording own, Map<PipelineRun, RunSink> others) {}

  /**
   * Dumps every step. An earlier run's files of the same name are replaced, and all others remain.
   */
  public DumpIR(Path directory) {
    this(directory, /* refresh= */ false);
  }

  /**
   * Dumps every step.
   *
   * @param refresh whether to remove earlier runs' files first, as {@link Builder#refresh} does
   */
  public DumpIR(Path directory, boolean refresh) {
    this(refresh ? builder(directory).refresh() : builder(directory));
  }

  private DumpIR(Builder builder) {
    this.options = builder.options();
  }

  /** Starts an instrument with filters or a budget. */
  public static Builder builder(Path directory) {
    return new Builder(directory);
  }

  @Override
  public Needs needs() {
    // Not CHANGED: the manager would print the steps and units that the filters leave out.
    return Needs.TIME.and(Needs.STATISTICS).and(Needs.REMARKS).and(Needs.RUNS);
  }

  @Override
  public Collection<String> passNames() {
    return options.get(DumpOption.PASSES);
  }

  @Override
  public synchronized void enterContext(PassContext context) {
    if (entered != null) {
      throw new CannotWrite(options.destination().template(), "another run is dumping here");
    }
    DumpOptions own =
        hasServed && !options.get(DumpOption.REFRESH) ? options.keepingOtherRuns() : options;
    hasServed = true;
    entered =
        new Entered(
            context, new Recording(own, context, context.name(), 0), new ConcurrentHashMap<>(2));
  }

  @Override
  public synchronized void exitContext(PassContext context) {
    Entered leaving = entered;
    entered = null;
    if (leaving != null) {
      try {
        leaving.others.values().forEach(RunSink::end);
      } finally {
        leaving.own.end();
      }
    }
  }

  @Override
  public void afterRun(PipelineRun run) {
    Entered now = entered;
    RunSink ending = now == null ? null : now.others.remove(run);
    if (now != null && run.hasFailed() && run.context().name().isPresent()) {
      boolean isOwn = run.context().name().equals(now.context.name());
      RunSink failed = ending == null && isOwn ? now.own : ending;
      if (failed != null) {
        failed.noteFailure();
      }
    }
    if (ending != null) {
      ending.end();
    }
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    RunSink sink = sinkFor(step);
    if (sink != null) {
      dump(
          () -> {
            RunSink.Ending ending = sink.begin(step, ir);
            if (ending != null) {
              open.put(step, ending);
            }
          });
    }
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    RunSink.Ending ending = open.remove(step);
    if (ending != null) {
      dump(() -> ending.finish(ir));
    }
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    RunSink.Ending ending = open.remove(step);
    if (ending != null) {
      dump(() -> ending.fail(cause));
    }
  }

  @Override
  public void passSkipped(Step step, SkipReason reason) {
    RunSink sink = sinkFor(step);
    if (sink != null) {
      dump(() -> sink.skip(step, reason));
    }
  }

  @Override
  public void passRejected(Step step, StepRejectedException verdict) {
    RunSink sink = sinkFor(step);
    if (sink != null) {
      dump(() -> sink.reject(step, verdict));
    }
  }

  /** An instrument from outside that throws is dropped, which cuts short all its open runs. */
  private void dump(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | Error e) {
      Entered now = entered;
      if (now != null) {
        now.own.noteError();
        now.others.values().forEach(RunSink::noteError);
      }
      throw e;
    }
  }

  private @Nullable RunSink sinkFor(Step step) {
    Entered now = entered;
    if (now != null
        && options.units() != null
        && !options.isConditional()
        && step.context().name().equals(now.context.name())) {
      now.own.expectUnits();
    }
    if (now == null || !options.includesUnitOf(step)) {
      return null;
    }
    if (options.isConditional()) {
      return now.others.computeIfAbsent(
          step.pipelineRun(), run -> new FlightRecorder(options, run, now.context));
    }
    Optional<String> name = step.context().name();
    return name.equals(now.context.name())
        ? now.own
        : now.others.computeIfAbsent(
            step.pipelineRun(), run -> new Recording(options, now.context, name, 0));
  }

  /** Collects the options of a {@link DumpIR}. */
  public static final class Builder {
    private final Destination destination;
    private final Map<DumpOption<?>, Object> given = new HashMap<>();
    private @Nullable Predicate<String> units;
    private boolean keepsOtherRuns;

    private Builder(Path directory) {
      this.destination = new Destination(directory);
    }

    /**
     * First removes the dumps that earlier runs wrote in the directory. Any other file stays, and
     * so does a dump that has been edited.
     */
    public Builder refresh() {
      return set(DumpOption.REFRESH, true);
    }

    /** Writes no file for a step that changed nothing. It is still listed. */
    public Builder onlyChanged() {
      return set(DumpOption.ONLY_CHANGED, true);
    }

    /** Writes files only for these passes, by name or by occurrence ({@code dce#2}). */
    public Builder onlyPasses(String... passes) {
      List<String> earlier = options().get(DumpOption.PASSES);
      return set(DumpOption.PASSES, Stream.concat(earlier.stream(), Stream.of(passes)).toList());
    }

    /** Dumps only the functions or units whose names the filter accepts. */
    public Builder onlyUnits(Predicate<String> units) {
      this.units = requireNonNull(units);
      return this;
    }

    /** Stops writing IR, with a warning, before it would take more than this many bytes. */
    public Builder budget(long bytes) {
      if (bytes < 0) {
        throw new IllegalArgumentException("the budget is negative: " + bytes);
      }
      return set(DumpOption.BUDGET, bytes);
    }

    /**
     * If the directory holds a run that is live, or was written since this process began, takes
     * {@code out.2}, {@code out.3} and so on instead, with a warning.
     */
    public Builder keepOtherRuns() {
      this.keepsOtherRuns = true;
      return this;
    }

    /**
     * Writes a {@linkplain PipelineRun run}'s dump only if it fails, or is {@linkplain
     * #onlyIfSlower slow}.
     */
    public Builder onlyIfFailed() {
      return set(DumpOption.IF_FAILED, true);
    }

    /**
     * Writes a {@linkplain PipelineRun run}'s dump only if it takes longer than this by its
     * context's clock, or {@linkplain #onlyIfFailed fails}.
     */
    public Builder onlyIfSlower(Duration limit) {
      if (limit.isNegative()) {
        throw new IllegalArgumentException("the time is negative: " + limit);
      }
      return set(DumpOption.IF_SLOWER, Optional.of(limit));
    }

    /**
     * Sets how much memory each run may hold until it is known to be wanted; 64 MB by default.
     * Beyond that its oldest steps are dropped, and the dump says so. A step counts as 1 KB and a
     * text by its length. A new immutable IR, whose size can't be known, counts as 64 KB, or as 4
     * KB if it is a unit. Whatever the budget, the steps are dropped before the heap would run out.
     */
    public Builder memory(long bytes) {
      if (bytes < 0) {
        throw new IllegalArgumentException("the memory is negative: " + bytes);
      }
      return set(DumpOption.MEMORY, bytes);
    }

    /**
     * Takes {@code unit}, {@code refresh} and the {@code dump-} options from flags, in the place of
     * what was set before. Other flags are overlooked.
     *
     * @throws dev.flipbook.pipeline.InputException if a value is bad
     */
    public Builder flags(Flags flags) {
      flags.units().ifPresent(this::onlyUnits);
      for (DumpOption<?> option : DumpOption.all()) {
        option.read(flags).ifPresent(value -> given.put(option, value));
      }
      return this;
    }

    private DumpOptions options() {
      return new DumpOptions(destination, keepsOtherRuns, units, Map.copyOf(given));
    }

    private <T> Builder set(DumpOption<T> option, T value) {
      given.put(option, value);
      return this;
    }

    /** Makes the instrument. */
    public DumpIR build() {
      return new DumpIR(this);
    }
  }
}
