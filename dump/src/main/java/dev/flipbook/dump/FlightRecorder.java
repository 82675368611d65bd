package dev.flipbook.dump;

import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.internal.DumpOption;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PipelineRun;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import dev.flipbook.text.Labels;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Arrays;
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
 *
 * <p>The size of an immutable IR can only be guessed, and a server has many runs at once. So all
 * that it holds is softly reachable, which the JVM frees before it would run out of memory.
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
  private final Map<Long, SoftReference<IrSource>> latest = new HashMap<>();

  private record Event(long bytes, boolean isStep, SoftReference<Consumer<Recording>> replay) {
    Event(long bytes, boolean isStep, Consumer<Recording> replay) {
      this(bytes, isStep, new SoftReference<>(replay));
    }
  }

  /** A step that has ended: with a cause if it failed, and otherwise with its output, if any. */
  private record Ended(
      Step step,
      int round,
      @Nullable SoftReference<IrSource> input,
      @Nullable SoftReference<IrSource> output,
      @Nullable Throwable cause)
      implements Consumer<Recording> {
    @Override
    public void accept(Recording dump) {
      IrSource after = fetch(output);
      Recording.OpenStep begun = requireNonNull(dump.begin(step, round, fetch(input)));
      if (cause != null) {
        begun.fail(cause);
      } else if (output != null && after == null) {
        begun.finishWithoutOutput();
      } else {
        begun.finish(after);
      }
    }
  }

  private static @Nullable IrSource fetch(@Nullable SoftReference<IrSource> ir) {
    return ir == null ? null : ir.get();
  }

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
    private final @Nullable SoftReference<IrSource> input;
    private long cost = STEP_BYTES;

    OpenStep(Step step, IrView ir) {
      this.step = step;
      this.round = ManifestEntries.roundOf(step);
      this.input = keep(ir);
    }

    @Override
    public void finish(IrView ir) {
      SoftReference<IrSource> output = keep(ir);
      add(new Event(cost, true, new Ended(step, round, input, output, null)));
    }

    @Override
    public void fail(Throwable cause) {
      add(new Event(cost, true, new Ended(step, round, input, null, cause)));
    }

    private @Nullable SoftReference<IrSource> keep(IrView ir) {
      IrSource now = options.includesPassOf(step) ? IrSource.of(step, ir, options.units()) : null;
      if (now == null) {
        return null;
      }
      Object immutable = now.immutable();
      if (immutable == null) {
        now = now.print();
      }
      if (now instanceof IrSource.Unprintable) {
        return new SoftReference<>(now);
      }
      SoftReference<IrSource> held = latest();
      IrSource last = fetch(held);
      boolean same =
          last != null
              && last.adapter() == now.adapter()
              && last.immutable() == immutable
              && (immutable != null || last.text().equals(now.text()));
      if (same && immutable == null) {
        return held;
      }
      IrSource kept;
      if (immutable != null) {
        kept = new IrSource.Viewed(step, ir.keep(), options.units());
        long guess = step.unitPath().isWhole() ? WHOLE_IR_BYTES : UNIT_BYTES;
        cost += same ? 0 : immutable instanceof String string ? string.length() : guess;
      } else {
        Optional<String> text = now.text();
        String index = text.isEmpty() ? null : now.index(text.get());
        kept =
            new IrSource.Printed(
                now.adapter(), now.syntax(), now.type(), null, text, unused -> index);
        cost += text.orElse("").length() + (index == null ? 0 : index.length());
      }
      return setLatest(kept);
    }
  }

  private synchronized @Nullable SoftReference<IrSource> latest() {
    return latest.get(threadId());
  }

  private synchronized SoftReference<IrSource> setLatest(IrSource ir) {
    if (latest.size() > MOST_THREADS) {
      latest.clear(); // Threads that have ended must not hold their IRs for ever.
    }
    SoftReference<IrSource> held = new SoftReference<>(ir);
    latest.put(threadId(), held);
    return held;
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
    while (!events.isEmpty()
        && ((event.isStep && bytes > options.get(DumpOption.MEMORY))
            || events.getFirst().replay.refersTo(null))) {
      Event oldest = events.removeFirst();
      bytes -= oldest.bytes;
      dropped += oldest.isStep ? 1 : 0;
    }
    events.addLast(event);
  }

  /** Takes the events after the last that the JVM has freed. Their IRs stay softly reachable. */
  private Deque<Consumer<Recording>> takeEvents() {
    Deque<Consumer<Recording>> taken = new ArrayDeque<>();
    boolean gap = false;
    while (!events.isEmpty()) {
      Event newest = events.removeLast();
      Consumer<Recording> replay = gap ? null : newest.replay.get();
      if (replay == null) {
        gap = true;
        dropped += newest.isStep ? 1 : 0;
      } else {
        taken.addFirst(replay);
      }
    }
    return taken;
  }

  @Override
  public synchronized void end() {
    ended = true;
    latest.clear();
    String reason = options.reasonToKeep(run);
    if (reason == null || events.isEmpty()) {
      events.clear();
      return;
    }
    Deque<Consumer<Recording>> taken = takeEvents();
    // If writing the earlier steps makes the JVM free their IRs, the latest must not go with them.
    Object wanted =
        taken.peekLast() instanceof Ended last
            ? Arrays.asList(fetch(last.input), fetch(last.output))
            : null;
    Recording dump = new Recording(options, context, run.context().name(), dropped);
    try {
      while (!taken.isEmpty()) {
        taken.removeFirst().accept(dump);
      }
      if (run.hasFailed()) {
        dump.noteFailure();
      }
    } finally {
      Reference.reachabilityFence(wanted);
      dump.end();
    }
    String outcome =
        run.context().name().map(name -> "the run " + Labels.oneLine(name)).orElse("a run")
            + " "
            + reason;
    if (dump.place().isPresent()) {
      context.warn(
          outcome
              + "; its dump is in "
              + dump.place().get()
              + (dropped > 0 ? ", without the first " + dropped + " steps" : ""));
    } else if (dropped > 0) {
      context.warn(outcome + "; it has no dump, since its steps were dropped for lack of memory");
    }
  }
}
