package dev.flipbook.trace.internal;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One set of trace files, from its creation until it is closed. Thread-safe. */
public final class Recording implements TaskListener {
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

  private Recording(Settings settings) {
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
  public static Recording start(Settings settings) {
    Recording recording = new Recording(settings);
    recording.writer.start();
    if (settings.kernels()) {
      KernelTrace.RECORDINGS.add(recording);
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
    return log().beginTask(domain, name, step == null ? Event.NO_STEP : step.number(), nanos);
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
    event.unit = step.unit();
    event.changed = step.changed().orElse(null);
    event.failed = output == null && !unfinished;
    event.unfinished = unfinished;
    if (!counters.isEmpty()) {
      event.extras().counters = counters.read(step, output, event.thread());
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
      KernelTrace.leave(this);
    } finally {
      logs.forEach(ThreadLog::close);
      writer.finish();
    }
    counters.checkReadings();
  }

  ThreadLog log() {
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
