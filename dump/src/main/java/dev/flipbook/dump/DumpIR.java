package dev.flipbook.dump;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes the IR after each step to a numbered file: {@code 000_const-fold.ir}, {@code 001_dce.ir},
 * and so on. The subdirectory {@code .flipbook} holds the inputs and a manifest, from which {@code
 * flipbook log}, {@code diff}, {@code find}, {@code compare} and {@code view} work.
 *
 * <p>The directory is not touched until the first pass finishes. A file appears whole or not at
 * all, so a killed run can be read up to its last finished step. Thread-safe. An instance serves
 * one context at a time, and each context is a new run.
 */
public final class DumpIR implements PassInstrument {
  private final DumpOptions options;
  private final Map<Step, Recording.OpenStep> open = new ConcurrentHashMap<>();
  private volatile @Nullable Recording recording;

  /** Dumps every step. Files of the same name are replaced, and other files remain. */
  public DumpIR(Path directory) {
    this(directory, /* refresh= */ false);
  }

  /**
   * Dumps every step.
   *
   * @param refresh whether to empty the directory first, as {@link Builder#refresh} does
   */
  public DumpIR(Path directory, boolean refresh) {
    this(refresh ? builder(directory).refresh() : builder(directory));
  }

  private DumpIR(Builder builder) {
    this.options =
        new DumpOptions(
            builder.directory,
            builder.refresh,
            builder.onlyChanged,
            List.copyOf(builder.passes),
            builder.units,
            builder.budget);
  }

  /** Starts an instrument with filters or a budget. */
  public static Builder builder(Path directory) {
    return new Builder(directory);
  }

  @Override
  public Needs needs() {
    // Not CHANGED: the manager would print the steps and units that the filters leave out.
    return Needs.TIME.and(Needs.STATISTICS).and(Needs.REMARKS);
  }

  @Override
  public Collection<String> passNames() {
    return options.passes();
  }

  @Override
  public synchronized void enterContext(PassContext context) {
    if (recording != null) {
      throw new FlipbookException(options.directory() + ": another run is dumping here");
    }
    recording = new Recording(options, context);
  }

  @Override
  public synchronized void exitContext(PassContext context) {
    Recording ending = recording;
    recording = null;
    if (ending != null) {
      ending.release();
    }
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    Recording current = recording;
    if (current != null && options.includesUnitOf(step) && current.retain()) {
      Recording.OpenStep begun = current.new OpenStep(step);
      open.put(step, begun);
      begun.readInput(ir);
    }
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    Recording.OpenStep begun = open.remove(step);
    if (begun != null) {
      try (begun) {
        begun.finish(ir);
      }
    }
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    Recording.OpenStep begun = open.remove(step);
    if (begun != null) {
      try (begun) {
        begun.fail(cause);
      }
    }
  }

  @Override
  public void passSkipped(Step step, SkipReason reason) {
    Recording current = recording;
    if (current != null && options.includesUnitOf(step)) {
      current.skip(step, reason);
    }
  }

  @Override
  public void passRejected(Step step, StepRejectedException verdict) {
    Recording current = recording;
    if (current != null && options.includesUnitOf(step)) {
      current.reject(step, verdict);
    }
  }

  /** Collects the options of a {@link DumpIR}. */
  public static final class Builder {
    private final Path directory;
    private final List<String> passes = new ArrayList<>();
    private boolean refresh;
    private boolean onlyChanged;
    private @Nullable Predicate<String> units;
    private long budget = Long.MAX_VALUE;

    private Builder(Path directory) {
      this.directory = requireNonNull(directory);
    }

    /**
     * Empties the directory first. If it holds anything but numbered dumps and {@code .flipbook},
     * nothing is removed and a warning names the entry. No link is followed.
     */
    public Builder refresh() {
      this.refresh = true;
      return this;
    }

    /** Writes no file for a step that changed nothing. It is still listed. */
    public Builder onlyChanged() {
      this.onlyChanged = true;
      return this;
    }

    /** Writes files only for these passes, by name or by occurrence ({@code dce#2}). */
    public Builder onlyPasses(String... passes) {
      this.passes.addAll(List.of(passes));
      return this;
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
      this.budget = bytes;
      return this;
    }

    /** Makes the instrument. */
    public DumpIR build() {
      return new DumpIR(this);
    }
  }
}
