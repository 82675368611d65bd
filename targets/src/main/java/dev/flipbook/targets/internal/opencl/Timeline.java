package dev.flipbook.targets.internal.opencl;

import dev.flipbook.trace.internal.KernelTrace;
import java.util.ArrayList;
import java.util.List;

/** Moves the device's timestamps of one queue's kernels to the JVM's clock, and into the trace. */
final class Timeline {
  private static final int QUEUED = 0x1280;
  private static final int START = 0x1282;
  private static final int END = 0x1283;
  private static final int MOST_PENDING = 4096;

  private final KernelTrace.Queue track;
  private final List<Pending> pending = new ArrayList<>();
  private long offset = Long.MIN_VALUE;
  private long lastEnd = Long.MIN_VALUE;

  /** A kernel that was enqueued between two readings of the JVM's clock. */
  private record Pending(
      KernelTrace.Launch launch,
      KernelTrace.Dispatch dispatch,
      long event,
      long before,
      long after) {}

  Timeline(KernelTrace.Queue track) {
    this.track = track;
  }

  void add(
      KernelTrace.Launch launch,
      long event,
      long before,
      KernelTrace.Kernel kernel,
      List<Long> range,
      List<Long> group) {
    long after = System.nanoTime();
    pending.add(
        new Pending(
            launch, new KernelTrace.Dispatch(track, kernel, group, range), event, before, after));
  }

  boolean isFull() {
    return pending.size() >= MOST_PENDING;
  }

  /** Reports the pending kernels, which must have ended. */
  void report() {
    for (Pending kernel : pending) {
      // Each launch brackets the offset between the clocks. Moving it no more than that demands
      // follows their drift, and never shows a kernel before its launch.
      long queued = time(kernel, QUEUED);
      offset = Math.max(kernel.before - queued, Math.min(offset, kernel.after - queued));
      long began = time(kernel, START);
      long start = Math.max(lastEnd, began + offset);
      lastEnd = start + time(kernel, END) - began;
      kernel.launch.finished(kernel.dispatch, start, lastEnd);
      Cl.clReleaseEvent(kernel.event);
    }
    pending.clear();
  }

  private static long time(Pending kernel, int key) {
    return Cl.number(
        (room, value, size) -> Cl.clGetEventProfilingInfo(kernel.event, key, room, value, size));
  }
}
