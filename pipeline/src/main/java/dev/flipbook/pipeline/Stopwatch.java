package dev.flipbook.pipeline;

import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Measures one step's body. It is paused whenever an instrument or another step runs. */
final class Stopwatch {
  /** Shared by all steps that nobody measures; never written. */
  private static final Stopwatch IDLE = new Stopwatch(null, List.of());

  private final @Nullable LongSupplier clock;
  private final @Nullable Meters meters;
  private boolean started;
  private boolean running;
  private long resumed;
  private long start;
  private long end;
  private long self;
  private long children;

  /** Makes a stopwatch that reads this clock, if there is one, and these meters. */
  static Stopwatch of(@Nullable LongSupplier clock, List<LongSupplier> meters) {
    return clock == null && meters.isEmpty() ? IDLE : new Stopwatch(clock, meters);
  }

  private Stopwatch(@Nullable LongSupplier clock, List<LongSupplier> meters) {
    this.clock = clock;
    this.meters = meters.isEmpty() ? null : new Meters(meters);
  }

  void resume() {
    if (this == IDLE || running) {
      return;
    }
    running = true;
    if (meters != null) {
      meters.resume();
    }
    if (clock != null) {
      resumed = clock.getAsLong();
      if (!started) {
        started = true;
        start = resumed;
      }
    }
  }

  /** Pauses, and returns whether it was running. */
  boolean pause() {
    if (!running) {
      return false;
    }
    running = false;
    if (clock != null) {
      end = clock.getAsLong();
      self += end - resumed;
    }
    if (meters != null) {
      meters.pause();
    }
    return true;
  }

  /**
   * Stops for good.
   *
   * @param onOwnThread false if meters must not be read, because they count per thread
   */
  void stop(boolean onOwnThread) {
    if (this == IDLE || (onOwnThread && pause())) {
      return;
    }
    if (clock != null) {
      end = clock.getAsLong();
      self += running ? end - resumed : 0;
      start = started ? start : end;
    }
    running = false;
  }

  void addChild(Stopwatch child) {
    if (this == IDLE) {
      return;
    }
    synchronized (this) {
      children += child.self + child.children;
      if (meters != null && child.meters != null) {
        meters.addChild(child.meters);
      }
    }
  }

  /** Returns for how long it was paused before it last resumed. */
  long pausedNanos() {
    return (running ? resumed : end) - start - self;
  }

  long startNanos() {
    return start;
  }

  long endNanos() {
    return end;
  }

  long selfNanos() {
    return self;
  }

  long totalNanos() {
    return self + children;
  }

  long self(LongSupplier meter) {
    return meters == null ? 0 : meters.self(meter);
  }

  long total(LongSupplier meter) {
    return meters == null ? 0 : meters.total(meter);
  }
}
