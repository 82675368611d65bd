package dev.flipbook.trace.internal.recording;

import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.trace.internal.counter.Counters;
import dev.flipbook.trace.internal.event.Event;
import dev.flipbook.trace.internal.kernel.KernelTrace;
import dev.flipbook.trace.internal.process.PerThread;
import dev.flipbook.trace.internal.sink.AgentSink;
import dev.flipbook.trace.internal.sink.CounterSink;
import dev.flipbook.trace.internal.sink.CsvSink;
import dev.flipbook.trace.internal.sink.FileSet;
import dev.flipbook.trace.internal.sink.Format;
import dev.flipbook.trace.internal.sink.JsonSink;
import dev.flipbook.trace.internal.sink.PerfettoSink;
import dev.flipbook.trace.internal.sink.Sink;
import dev.flipbook.trace.internal.sink.StatisticsSink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One set of trace files, from its creation until it is closed. Thread-safe. */
public final class Recording implements TaskListener, KernelTrace.Listener {
  private final PassInstrument owner;
  private final FileSet files;
  private final Counters counters;
  private final EventWriter writer;
  private final Set<ThreadLog> logs = ConcurrentHashMap.newKeySet();
  private final PerThread<ThreadLog> ownLog = new PerThread<>(this::register);
  private final AtomicInteger threadsSeen = new AtomicInteger();

  /** What to write. */
  public record Settings(
      Path directory,
      Set<Format> formats,
      boolean statistics,
      boolean kernels,
      Counters counters) {}

  private Recording(Settings settings, PassInstrument owner) {
    this.owner = owner;
    files = new FileSet(settings.directory());
    counters = settings.counters();
    try {
      writer = new EventWriter(files, sinks(settings, files), this::collect);
    } catch (FlipbookException e) {
      try (files) {
        throw e;
      }
    }
  }

  /**
   * Creates the files and starts writing.
   *
   * @throws FlipbookException if they can't be created
   */
  public static Recording start(Settings settings, PassInstrument owner) {
    Recording recording = new Recording(settings, owner);
    recording.writer.start();
    if (settings.kernels()) {
      KernelTrace.listen(recording);
    }
    return recording;
  }

  private static List<Sink> sinks(Settings settings, FileSet files) {
    List<Sink> sinks = new ArrayList<>();
    sinks.add(new AgentSink(files));
    if (settings.formats().contains(Format.CSV)) {
      sinks.add(new CsvSink(files, settings.kernels()));
    }
    if (settings.formats().contains(Format.JSON)) {
      sinks.add(new JsonSink(files));
    }
    if (settings.formats().contains(Format.PFTRACE)) {
      sinks.add(new PerfettoSink(files));
    }
    if (settings.statistics()) {
      sinks.add(new StatisticsSink(files, settings.kernels()));
    }
    if (!settings.counters().isEmpty()) {
      sinks.add(new CounterSink(files));
    }
    return sinks;
  }

  /** Returns the path that a file of this kind has in the set. */
  public Path path(String kind) {
    return files.path(kind);
  }

  @Override
  public Ending begin(String domain, String name, @Nullable Step step, long nanos) {
    return log().beginTask(domain, name, step, numberOf(step), nanos);
  }

  @Override
  public KernelTrace.Launch launched(long dispatchId, long nanos, @Nullable Step step) {
    return log().launch(dispatchId, nanos, step, numberOf(step));
  }

  private long numberOf(@Nullable Step step) {
    return step == null ? Event.NO_STEP : step.numberSeenBy(owner);
  }

  /** Records a request for an analysis as a task. One that was cached takes no time. */
  public void analysis(Step step, AnalysisUse use) {
    long start = use.wasCached() ? step.context().nanoTime() : use.startNanos();
    ThreadLog.Open event =
        log().beginTask(Event.ANALYSIS_DOMAIN, use.name(), step, step.number(), start);
    event.mark(use.wasCached() ? Event.CACHED : 0);
    event.end(use.wasCached() ? start : use.endNanos());
  }

  /** Called on the step's thread, before its body. */
  public void beginStep(Step step) {
    log().beginStep(step);
  }

  /**
   * Called on any thread.
   *
   * @param output null if the step failed
   * @param unfinished whether it was still running when its context closed
   */
  public void endStep(Step step, @Nullable IrView output, boolean unfinished) {
    ThreadLog.Open event = find(step);
    if (event == null) {
      return;
    }
    Optional<Boolean> changed = step.changed();
    if (changed.isPresent()) {
      event.mark(changed.get() ? Event.CHANGED : Event.UNCHANGED);
    }
    if (output == null) {
      event.mark(unfinished ? Event.UNFINISHED : Event.FAILED);
    }
    if (!counters.isEmpty()) {
      event
          .ensureExtras()
          .counters()
          .putAll(counters.read(step, output, event.beganOnThisThread()));
    }
    event.end(step.endNanos());
  }

  /**
   * Ends the open tasks, and finishes the files.
   *
   * @throws FlipbookException if something could not be written
   */
  public void close() {
    try {
      KernelTrace.stopListening(this);
    } finally {
      logs.forEach(ThreadLog::close);
      writer.finish();
    }
    counters.checkReadings();
  }

  private ThreadLog log() {
    return ownLog.get();
  }

  private ThreadLog register() {
    // Short-lived threads never fill a batch, which is where the others wait for the writer.
    if (threadsSeen.incrementAndGet() % 1024 == 0) {
      collect();
      writer.awaitRoom();
    }
    ThreadLog log = new ThreadLog(writer);
    logs.add(log);
    return log;
  }

  private ThreadLog.@Nullable Open find(Step step) {
    ThreadLog.Open event = log().find(step);
    if (event == null) {
      for (ThreadLog log : logs) {
        event = event != null ? event : log.find(step);
      }
    }
    return event;
  }

  private void collect() {
    logs.removeIf(log -> !log.flush());
  }
}
