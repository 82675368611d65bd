package dev.flipbook.trace.internal;

import dev.flipbook.pipeline.Step;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The events of one thread: those that are open, and the finished ones that the writer has not yet
 * been given. Only the thread itself begins events; any thread may end one.
 */
final class ThreadLog {
  private static final int BATCH = 1024;
  private static final int FLOWS_PER_EVENT = 256;

  final Thread thread = Thread.currentThread();
  final Track track = new Track(Machine.threadId(), thread.getName(), true);
  private final EventWriter writer;

  /** The latest event begun, which another thread may have ended. Written only by the thread. */
  private final AtomicReference<@Nullable Event> top = new AtomicReference<>();

  private @Nullable Event first;
  private @Nullable Event last;
  private int count;
  private long latestEnd = Long.MIN_VALUE;
  private boolean closed;

  /** Whether the thread has died, so that nobody will come for a kernel that ends late. */
  private boolean retired;

  ThreadLog(EventWriter writer) {
    this.writer = writer;
  }

  void begin(Event event) {
    event.below = firstOpen(top.getPlain());
    top.setRelease(event);
  }

  /** Returns the event of a step that began on this thread and is still open. */
  @Nullable Event find(Step step) {
    Event event = top.getAcquire();
    while (event != null && event.step != step) {
      event = event.below;
    }
    return event;
  }

  void end(Event event, long nanos) {
    boolean full;
    synchronized (this) {
      if (event.ended) {
        return;
      }
      event.end = Math.max(nanos, event.start);
      unlink(event);
      full = append(event);
    }
    if (full) {
      writer.awaitRoom();
    }
  }

  /** Adds an event that was never open here. */
  void add(Event event) {
    boolean full;
    synchronized (this) {
      full = append(event) || retired;
      if (retired) {
        flush();
      }
    }
    if (full) {
      writer.awaitRoom();
    }
  }

  /** Starts an arrow at what the thread is doing now. */
  void launch(Event.Flow flow, long correlation) {
    synchronized (this) {
      Event launcher = firstOpen(top.getPlain());
      if (launcher != null && launcher.launches().size() < FLOWS_PER_EVENT) {
        launcher.extras().launches.add(flow);
        return;
      }
    }
    Event launch = new Event(this, Event.Kind.LAUNCH, Event.KERNEL_DOMAIN, "launch", correlation);
    launch.start = flow.nanos();
    launch.end = flow.nanos();
    launch.extras().launches.add(flow);
    add(launch);
  }

  /** Hands over the finished events, and returns whether the thread can have any more. */
  synchronized boolean flush() {
    if (first != null) {
      writer.submit(first, count);
      first = null;
      last = null;
      count = 0;
    }
    retired = !thread.isAlive() && firstOpen(top.getAcquire()) == null;
    return !retired;
  }

  /** Ends what is open, marking it, and takes no more events. */
  synchronized void close() {
    Event open = firstOpen(top.getAcquire());
    long now = System.nanoTime();
    while (open != null) {
      Event below = firstOpen(open.below);
      open.start = startOf(open);
      open.end = Math.max(now, open.start);
      open.unfinished = true;
      unlink(open);
      append(open);
      open = below;
    }
    flush();
    closed = true;
  }

  /** Takes an event off the stack. Those that began inside it and outlive it no longer nest. */
  private void unlink(Event event) {
    Event above = null;
    for (Event open = top.getAcquire(); open != null && open != event; open = open.below) {
      if (!open.ended) {
        open.aside = true;
      }
      above = open;
    }
    Event below = firstOpen(event.below);
    // Events are written as they end, so of two that begin together the inner would come first.
    if (event.end < latestEnd || (below != null && startOf(below) == event.start)) {
      event.aside = true;
    }
    if (!event.aside) {
      latestEnd = event.end;
    }
    if (above != null) {
      above.below = below;
    } else if (thread == Thread.currentThread()) {
      top.setRelease(below);
    }
    event.ended = true;
    event.step = null;
  }

  private boolean append(Event event) {
    if (closed) {
      return false;
    }
    if (last == null) {
      first = event;
    } else {
      last.next = event;
    }
    last = event;
    if (++count < BATCH) {
      return false;
    }
    flush();
    return true;
  }

  private static long startOf(Event event) {
    Step step = event.step;
    return step == null ? event.start : step.startNanos();
  }

  private static @Nullable Event firstOpen(@Nullable Event from) {
    Event event = from;
    while (event != null && event.ended) {
      event = event.below;
    }
    return event;
  }
}
