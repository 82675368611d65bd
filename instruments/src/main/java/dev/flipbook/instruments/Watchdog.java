package dev.flipbook.instruments;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Durations;
import dev.flipbook.text.Labels;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Reports a step that has run too long, with its stack, while it is still running. */
public final class Watchdog implements PassInstrument {
  private static final int FRAMES = 30;

  private final Duration patience;
  private final Alarm alarm;
  private final Map<Step, Running> running = new ConcurrentHashMap<>();
  private final Map<PassContext, Thread> watchers = new ConcurrentHashMap<>();

  private record Running(Thread thread, long since) {}

  /** Reports to standard error. */
  public Watchdog(Duration patience) {
    this(patience, Output.standardError());
  }

  /** Reports to {@code out}, from a thread of its own. */
  public Watchdog(Duration patience, Appendable out) {
    this(patience, Output.to(out));
  }

  private Watchdog(Duration patience, Output out) {
    this.patience = positive(patience);
    this.alarm = (step, thread, elapsed) -> out.print(describe(step, thread, elapsed));
  }

  /** Makes a watchdog that calls back, from a thread of its own, instead of printing. */
  public static Watchdog calling(Duration patience, Alarm alarm) {
    return new Watchdog(patience, requireNonNull(alarm));
  }

  /** What a watchdog does about a step that has run too long. */
  @FunctionalInterface
  public interface Alarm {
    /**
     * Called once for the step, which may end at any moment.
     *
     * @param thread the thread that runs the step, to read its stack or to interrupt it
     */
    void overdue(Step step, Thread thread, Duration elapsed);
  }

  private Watchdog(Duration patience, Alarm alarm) {
    this.patience = positive(patience);
    this.alarm = alarm;
  }

  private static Duration positive(Duration patience) {
    if (patience.isNegative() || patience.isZero()) {
      throw new IllegalArgumentException("a watchdog needs a positive time: " + patience);
    }
    return patience;
  }

  @Override
  public Needs needs() {
    return Needs.NOTHING.exceptOccurrences();
  }

  @Override
  public void enterContext(PassContext context) {
    Thread watcher = new Thread(this::watch, "flipbook-watchdog");
    watcher.setDaemon(true);
    watchers.put(context, watcher);
    watcher.start();
  }

  @Override
  public void exitContext(PassContext context) {
    Thread watcher = watchers.remove(context);
    if (watcher != null) {
      watcher.interrupt();
    }
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    running.put(step, new Running(Thread.currentThread(), System.nanoTime()));
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    running.remove(step);
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    running.remove(step);
  }

  private void watch() {
    try {
      while (true) {
        Thread.sleep(Math.max(1, Math.min(1000, TimeUnit.MILLISECONDS.convert(patience) / 10)));
        running.forEach(
            (step, run) -> {
              long nanos = System.nanoTime() - run.since;
              if (Duration.ofNanos(nanos).compareTo(patience) >= 0
                  && running.remove(step) != null) {
                ring(step, run.thread, Duration.ofNanos(nanos));
              }
            });
      }
    } catch (InterruptedException contextClosed) {
      Thread.currentThread().interrupt();
    }
  }

  /** The watchdog goes on to other steps, whatever the alarm does. */
  private void ring(Step step, Thread thread, Duration elapsed) {
    try {
      alarm.overdue(step, thread, elapsed);
    } catch (RuntimeException e) {
      step.context().warn("the watchdog's alarm failed for " + step + ": " + e);
    }
  }

  private String describe(Step step, Thread thread, Duration elapsed) {
    StringBuilder text =
        new StringBuilder(
            Labels.oneLine(
                    "watchdog: step "
                        + Step.label(step.numberSeenBy(this), step.name())
                        + (step.unit().isEmpty() ? "" : " on " + step.unit())
                        + step.context().name().map(name -> " of the run " + name).orElse("")
                        + " is still running after "
                        + Durations.format((double) elapsed.toNanos())
                        + ", on thread "
                        + thread.getName())
                + "\n");
    appendStack(text, thread.getStackTrace());
    // The step's own thread may be only waiting for the worker that is stuck.
    Thread.getAllStackTraces()
        .forEach(
            (other, stack) -> {
              if (!other.equals(thread) && Stream.of(stack).anyMatch(Watchdog::isWorkOfAPass)) {
                appendStack(text.append("a busy worker:\n"), stack);
              }
            });
    return text.toString();
  }

  private static boolean isWorkOfAPass(StackTraceElement frame) {
    return frame.getClassName().equals("dev.flipbook.pipeline.internal.step.Workers")
        && frame.getMethodName().equals("takeUnits");
  }

  private static void appendStack(StringBuilder text, StackTraceElement[] stack) {
    Stream.of(stack)
        .limit(FRAMES)
        .forEach(frame -> text.append("\tat ").append(frame).append('\n'));
  }
}
