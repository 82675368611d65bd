package dev.flipbook.dump;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PipelineRun;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import dev.flipbook.text.Labels;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the steps of one run in memory, and writes them as a dump only if the run fails or is slow.
 * Of an immutable IR it keeps references, and prints nothing until then; of a mutable one, the
 * text. When its budget is spent it drops the oldest steps.
 */
final class FlightRecorder implements RunSink {
  /** About what a step's own objects take. */
  private static final long STEP_BYTES = 1 << 10;

  // What an immutable IR shares with the one before can't be known, so each new one counts as this.
  private static final long WHOLE_IR_BYTES = 64 << 10;
  private static final long UNIT_BYTES = 4 << 10;

  private static final int MOST_THREADS = 256;

  private final DumpOptions options;
  private final PipelineRun run;
  private final PassContext context;
  private final Deque<Event> events = new ArrayDeque<>();
  private long bytes;
  private long dropped;
  private boolean ended;

  /** The latest IR on each thread is usually the next step's input, and is then kept only once. */
  private final Map<Long, IrSource> latest = new HashMap<>();

  private record Event(long bytes, boolean isStep, Consumer<Recording> replay) {}

  FlightRecorder(DumpOptions options, PipelineRun run, PassContext context) {
    this.options = options;
    this.run = run;
    this.context = context;
  }

  @Override
  public Ending begin(Step step, IrView ir) {
    return new OpenStep(step, ir);
  }

  private final class OpenStep implements Ending {
    private final Step step;
    private final int round;
    private final @Nullable IrSource input;
    private long cost = STEP_BYTES;

    OpenStep(Step step, IrView ir) {
      this.step = step;
      this.round = ManifestEntries.roundOf(step);
      this.input = keep(ir);
    }

    @Override
    public void finish(IrView ir) {
      IrSource output = keep(ir);
      add(
          new Event(
              cost, true, dump -> requireNonNull(dump.begin(step, round, input)).finish(output)));
    }

    @Override
    public void fail(Throwable cause) {
      add(
          new Event(
              cost, true, dump -> requireNonNull(dump.begin(step, round, input)).fail(cause)));
    }

    private @Nullable IrSource keep(IrView ir) {
      IrSource now = options.includesPassOf(step) ? IrSource.of(step, ir, options.units()) : null;
      if (now == null) {
        return null;
      }
      Object immutable = now.immutable();
      Optional<String> text = immutable == null ? now.text() : Optional.empty();
      IrSource last = latest();
      boolean same =
          last != null
              && last.adapter() == now.adapter()
              && last.immutable() == immutable
              && (immutable != null || last.text().equals(text));
      if (same && immutable == null) {
        return requireNonNull(last);
      }
      IrSource kept;
      if (immutable != null) {
        kept = new IrSource.Viewed(step, ir.keep(), options.units());
        long guess = step.unit().isEmpty() ? WHOLE_IR_BYTES : UNIT_BYTES;
        cost += same ? 0 : immutable instanceof String string ? string.length() : guess;
      } else {
        String index = text.isEmpty() ? null : now.index(text.get());
        kept = new IrSource.Printed(now.adapter(), text, index);
        cost += text.orElse("").length() + (index == null ? 0 : index.length());
      }
      setLatest(kept);
      return kept;
    }
  }

  private synchronized @Nullable IrSource latest() {
    return latest.get(threadId());
  }

  private synchronized void setLatest(IrSource ir) {
    if (latest.size() > MOST_THREADS) {
      latest.clear(); // Threads that have ended must not hold their IRs for ever.
    }
    latest.put(threadId(), ir);
  }

  @SuppressWarnings("deprecation") // Thread.threadId is not in Java 17.
  private static long threadId() {
    return Thread.currentThread().getId();
  }

  @Override
  public void skip(Step step, SkipReason reason) {
    add(new Event(STEP_BYTES, true, dump -> dump.skip(step, reason)));
  }

  @Override
  public void reject(Step step, StepRejectedException verdict) {
    add(new Event(0, false, dump -> dump.reject(step, verdict)));
  }

  /** The latest step is kept whatever it costs, since it is the one that a failure is about. */
  private synchronized void add(Event event) {
    if (ended) {
      return;
    }
    bytes += event.bytes;
    while (event.isStep && bytes > options.memory() && !events.isEmpty()) {
      Event oldest = events.removeFirst();
      bytes -= oldest.bytes;
      dropped += oldest.isStep ? 1 : 0;
    }
    events.addLast(event);
  }

  @Override
  public synchronized void end() {
    ended = true;
    String reason = options.reasonToKeep(run);
    if (reason == null || events.isEmpty()) {
      return;
    }
    Recording dump = new Recording(options, context, run.context().name(), dropped);
    try {
      for (Event event : events) {
        try {
          event.replay.accept(dump);
        } catch (CannotWrite e) {
          throw e;
        } catch (RuntimeException e) {
          // The step is listed without its IR, and the steps after it are still worth having.
          context.warnOnce(
              "some steps have no dump: printing the IR threw " + e.getClass().getName());
        }
      }
      if (run.hasFailed()) {
        dump.noteFailure();
      }
    } finally {
      dump.end();
    }
    if (dump.place().isPresent()) {
      context.warn(
          run.context().name().map(name -> "the run " + Labels.oneLine(name)).orElse("a run")
              + " "
              + reason
              + "; its dump is in "
              + dump.place().get()
              + (dropped > 0 ? ", without the first " + dropped + " steps" : ""));
    }
  }
}
