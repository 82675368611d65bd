package dev.flipbook.trace.internal.recording;

import dev.flipbook.pipeline.Step;
import dev.flipbook.trace.internal.event.Event;
import dev.flipbook.trace.internal.event.Track;
import dev.flipbook.trace.internal.kernel.KernelTrace;
import dev.flipbook.trace.internal.process.Machine;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The events of one thread: those that are open, and the finished ones that the writer has not yet
 * been given. Only the thread itself begins events, which takes no lock; any thread may end one.
 */
final class ThreadLog {
  private static final int FIRST_BATCH = 8;
  private static final int FLOWS_PER_EVENT = 256;

  /** Weak, because the log is kept for as long as the thread exists. */
  private final WeakReference<Thread> thread = new WeakReference<>(Thread.currentThread());

  private final long threadId = Thread.currentThread().getId();
  private final Track track = new Track(Machine.threadId(), Thread.currentThread().getName(), true);
  private final EventWriter writer;

  /** The events that have begun, oldest first, and then spare ones. Only the thread moves them. */
  private Open[] stack = {};

  private final AtomicInteger depth = new AtomicInteger();
  private @Nullable Batch batch;
  private int batchSize = FIRST_BATCH;
  private long latestEnd = Long.MIN_VALUE;
  private boolean closed;

  /** Whether the thread has died, so that nobody will come for a kernel that ends late. */
  private boolean retired;

  /** An event that has begun. */
  final class Open extends Event implements TaskListener.Ending {
    private @Nullable Step step;
    private boolean ended;

    boolean beganOnThisThread() {
      return isOwnThread();
    }

    private long began() {
      Step running = step;
      return running == null ? start() : running.startNanos();
    }

    @Override
    public void end(long nanos) {
      if (finish(this, nanos)) {
        writer.awaitRoom();
      }
    }
  }

  ThreadLog(EventWriter writer) {
    this.writer = writer;
  }

  Open beginTask(String domain, String name, @Nullable Step step, long number, long nanos) {
    Open event = spare();
    event.reset(Event.Kind.TASK, domain, name, "", runOf(step), number);
    event.setTimes(nanos, nanos);
    depth.setRelease(depth.getPlain() + 1);
    return event;
  }

  void beginStep(Step step) {
    Open event = spare();
    event.reset(
        Event.Kind.STEP, Event.PASS_DOMAIN, step.name(), step.unit(), runOf(step), step.number());
    event.step = step;
    depth.setRelease(depth.getPlain() + 1);
  }

  /** Returns the event of a step that began on this thread and is still open. */
  @Nullable Open find(Step step) {
    if (isOwnThread()) {
      return search(step);
    }
    synchronized (this) {
      return search(step);
    }
  }

  /** Adds an event that was never open here. */
  private void add(Event event) {
    boolean submitted;
    synchronized (this) {
      submitted = append(event) || retired;
      if (retired) {
        submit();
      }
    }
    if (submitted) {
      writer.awaitRoom();
    }
  }

  /** Notes a launch, and returns what records its kernel. */
  KernelTrace.Launch launch(long dispatchId, long nanos, @Nullable Step step, long correlation) {
    String run = runOf(step);
    startArrow(new Event.Flow(dispatchId, nanos), correlation);
    return (dispatch, start, end) -> {
      Event event = new Event();
      event.reset(
          Event.Kind.KERNEL, Event.KERNEL_DOMAIN, dispatch.kernel().name(), "", run, correlation);
      event.setTimes(start, end);
      event.setExtras(
          new Event.Extras(
              Map.of(), List.of(), new Event.Dispatched(dispatchId, track.id, dispatch)));
      add(event);
    };
  }

  /** Starts an arrow at what the thread is doing now. */
  private void startArrow(Event.Flow flow, long correlation) {
    synchronized (this) {
      Open launcher = openBelow(depth.getPlain());
      if (launcher != null && launcher.ensureExtras().launches().size() < FLOWS_PER_EVENT) {
        launcher.ensureExtras().launches().add(flow);
        return;
      }
    }
    Event launch = new Event();
    launch.reset(Event.Kind.LAUNCH, Event.KERNEL_DOMAIN, "launch", "", "", correlation);
    launch.setTimes(flow.nanos(), flow.nanos());
    launch.ensureExtras().launches().add(flow);
    add(launch);
  }

  /** Hands over the finished events, and returns whether the thread can have any more. */
  synchronized boolean flush() {
    submit();
    batchSize = FIRST_BATCH;
    Thread owner = thread.get();
    retired = (owner == null || !owner.isAlive()) && openBelow(depth.getAcquire()) == null;
    return !retired;
  }

  /** Ends what is open, marking it, and takes no more events. */
  synchronized void close() {
    int count = depth.getAcquire();
    long now = System.nanoTime();
    for (int i = count - 1; i >= 0; i--) {
      if (!stack[i].ended) {
        stack[i].mark(Event.UNFINISHED);
        record(i, now);
      }
    }
    submit();
    closed = true;
  }

  private static String runOf(@Nullable Step step) {
    return step == null ? "" : step.context().name().orElse("");
  }

  private boolean isOwnThread() {
    return threadId == Thread.currentThread().getId();
  }

  private Open spare() {
    if (depth.getPlain() == stack.length) {
      makeRoom();
    }
    return stack[depth.getPlain()];
  }

  private synchronized void makeRoom() {
    dropEnded(0);
    int open = depth.getPlain();
    if (open == stack.length) {
      Open[] larger = Arrays.copyOf(stack, Math.max(2, 2 * open));
      for (int i = open; i < larger.length; i++) {
        larger[i] = new Open();
      }
      stack = larger;
    }
  }

  /** Returns whether a batch went to the writer. */
  private synchronized boolean finish(Open event, long nanos) {
    if (closed) {
      return false;
    }
    int index = depth.getAcquire() - 1;
    // What began inside the event and outlives it no longer nests.
    for (; stack[index] != event; index--) {
      stack[index].mark(Event.ASIDE);
    }
    boolean submitted = record(index, nanos);
    if (isOwnThread()) {
      dropEnded(index);
    }
    return submitted;
  }

  private boolean record(int index, long nanos) {
    Open event = stack[index];
    Open below = openBelow(index);
    event.setTimes(event.began(), nanos);
    // Events are written as they end, so of two that begin together the inner would come first.
    if (event.end() < latestEnd || (below != null && below.began() == event.start())) {
      event.mark(Event.ASIDE);
    } else if (!event.is(Event.ASIDE)) {
      latestEnd = event.end();
    }
    event.ended = true;
    event.step = null;
    return append(event);
  }

  /** Makes spares of the ended events from this index up. Once closed, their owners keep them. */
  private void dropEnded(int from) {
    if (closed) {
      return;
    }
    int kept = from;
    for (int i = from; i < depth.getPlain(); i++) {
      Open event = stack[i];
      if (event.ended) {
        event.ended = false;
      } else {
        stack[i] = stack[kept];
        stack[kept++] = event;
      }
    }
    depth.setPlain(kept);
  }

  private @Nullable Open search(Step step) {
    for (int i = depth.getAcquire() - 1; i >= 0; i--) {
      if (stack[i].step == step) {
        return stack[i];
      }
    }
    return null;
  }

  private @Nullable Open openBelow(int index) {
    for (int i = index - 1; i >= 0; i--) {
      if (!stack[i].ended) {
        return stack[i];
      }
    }
    return null;
  }

  private boolean append(Event event) {
    if (closed) {
      return false;
    }
    if (batch == null) {
      batch = writer.emptyBatch(track, batchSize);
    }
    if (!batch.add(event)) {
      return false;
    }
    // Batches grow with use, so that a million short-lived threads need little memory.
    batchSize = Math.min(Batch.FULL_SIZE, 8 * batchSize);
    submit();
    return true;
  }

  private void submit() {
    if (batch != null) {
      writer.submit(batch);
      batch = null;
    }
  }
}
