package dev.flipbook.trace;

import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepAbandonedException;
import dev.flipbook.trace.internal.counter.Counter;
import dev.flipbook.trace.internal.counter.Counters;
import dev.flipbook.trace.internal.recording.Recording;
import dev.flipbook.trace.internal.sink.Format;
import dev.flipbook.trace.internal.sink.JfrFile;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes steps, analyses, tasks and kernels to a set of files whose names start with the id of the
 * process.
 *
 * <pre>{@code
 * TraceInstrument trace =
 *     TraceInstrument.builder(Path.of("out")).formats("csv", "pftrace").statistics().build();
 * try (PassContext context = PassContext.builder().instruments(trace).closeAtExit().enter()) {
 *   pipeline.apply(ir);
 * }
 * }</pre>
 *
 * <p>It records the steps of its context, and the tasks of every thread while that context is open.
 * The files are complete once the context has closed. Thread-safe.
 */
public final class TraceInstrument implements PassInstrument {
  private final Recording.Settings settings;
  private volatile @Nullable Recording recording;
  private volatile @Nullable JfrInstrument jfr;
  private @Nullable JfrFile jfrFile;

  private TraceInstrument(Recording.Settings settings) {
    this.settings = settings;
  }

  /** Starts an instrument that writes CSV files to a directory, which is created if need be. */
  public static Builder builder(Path directory) {
    return new Builder(directory);
  }

  /** Returns the name of each counter that {@link Builder#counters} knows, with what it counts. */
  public static Map<String, String> counters() {
    Map<String, String> all = new LinkedHashMap<>();
    for (Counter counter : Counter.values()) {
      all.put(counter.name(), counter.description());
    }
    return Collections.unmodifiableMap(all);
  }

  /**
   * Tries a counter, and returns why this machine refuses it, or nothing if it can be recorded.
   *
   * @throws InputException if the counter is unknown
   */
  public static Optional<String> whyUnavailable(String counter) {
    return Optional.ofNullable(Counter.named(counter).refusal());
  }

  @Override
  public Needs needs() {
    Needs needs = Needs.TIME.and(Needs.ANALYSES).and(settings.counters().needs());
    boolean showsChanged = !EnumSet.of(Format.CSV).containsAll(settings.formats());
    return (showsChanged ? needs.and(Needs.CHANGED) : needs).exceptOccurrences();
  }

  @Override
  public synchronized void enterContext(PassContext context) {
    if (recording != null) {
      throw new IllegalStateException("a TraceInstrument serves one context at a time");
    }
    Recording started = Recording.start(settings, this);
    if (settings.formats().contains(Format.JFR)) {
      try {
        jfrFile = new JfrFile(started.path("results.jfr"));
      } catch (FlipbookException e) {
        started.close();
        throw e;
      }
      JfrInstrument events = new JfrInstrument();
      events.enterContext(context);
      jfr = events;
    }
    recording = started;
    TaskStack.listen(started);
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    Recording open = recording;
    if (open != null) {
      open.beginStep(step);
    }
    JfrInstrument events = jfr;
    if (events != null) {
      events.beforePass(step, ir);
    }
  }

  @Override
  public void afterAnalysis(Step step, AnalysisUse use) {
    Recording open = recording;
    if (open != null) {
      open.analysis(step, use);
    }
    JfrInstrument events = jfr;
    if (events != null) {
      events.afterAnalysis(step, use);
    }
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    end(step, ir, false);
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    end(step, null, cause instanceof StepAbandonedException);
  }

  private void end(Step step, @Nullable IrView output, boolean unfinished) {
    JfrInstrument events = jfr;
    if (events != null) {
      events.end(step, output == null, unfinished);
    }
    Recording open = recording;
    if (open != null) {
      open.endStep(step, output, unfinished);
    }
  }

  @Override
  public synchronized void exitContext(PassContext context) {
    Recording open = recording;
    JfrInstrument events = jfr;
    recording = null;
    jfr = null;
    if (open == null) {
      return;
    }
    TaskStack.stopListening(open);
    try {
      open.close();
    } finally {
      if (events != null && jfrFile != null) {
        events.exitContext(context);
        jfrFile.close();
      }
    }
  }

  /** Collects what to record. A bad setting is refused at once. */
  public static final class Builder {
    private final Path directory;
    private final Set<Counter> counters = EnumSet.noneOf(Counter.class);
    private Set<Format> formats = EnumSet.of(Format.CSV);
    private boolean statistics;
    private boolean kernels;

    private Builder(Path directory) {
      this.directory = Objects.requireNonNull(directory);
    }

    /**
     * Sets the formats of the trace: any of {@code csv}, {@code json}, {@code pftrace} and {@code
     * jfr}. With none, only statistics and counters are written. All but {@code csv} show whether a
     * step changed the IR, for which a mutable IR is printed around every step.
     *
     * @throws InputException if one is unknown
     */
    public Builder formats(String... names) {
      Set<Format> chosen = EnumSet.noneOf(Format.class);
      for (String name : names) {
        chosen.add(Format.named(name));
      }
      formats = chosen;
      return this;
    }

    /** Also writes the statistics of each pass, task, kernel and domain. */
    public Builder statistics() {
      statistics = true;
      return this;
    }

    /** Also records the kernels that run on devices. */
    public Builder kernels() {
      kernels = true;
      return this;
    }

    /**
     * Adds counters, such as {@code CPU_TIME}, to record for each step.
     *
     * @throws InputException if one is unknown, or this machine refuses it
     */
    public Builder counters(String... names) {
      for (String name : names) {
        counters.add(Counter.available(name));
      }
      return this;
    }

    /** Returns the instrument. It creates no file until it joins a context. */
    public TraceInstrument build() {
      return new TraceInstrument(
          new Recording.Settings(directory, formats, statistics, kernels, new Counters(counters)));
    }
  }
}
