package dev.flipbook.targets.device;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Makes a queue the current one on a thread, until it is closed. Made by {@link Queues#open}. */
public final class DeviceContext implements AutoCloseable {
  private static final ThreadLocal<Deque<DeviceContext>> OPEN =
      ThreadLocal.withInitial(ArrayDeque::new);

  private final DeviceQueue queue;
  private volatile boolean closed;

  DeviceContext(DeviceQueue queue) {
    this.queue = queue;
    OPEN.get().push(this);
  }

  static @Nullable DeviceContext innermost() {
    return OPEN.get().peek();
  }

  static int depth() {
    return OPEN.get().size();
  }

  /** Returns the queue. */
  public DeviceQueue queue() {
    return queue;
  }

  /**
   * Makes the previous queue current again, and waits for this one's kernels.
   *
   * @throws IllegalStateException unless this is the calling thread's innermost context
   */
  @Override
  public void close() {
    if (closed) {
      return;
    } else if (!equals(innermost())) {
      throw new IllegalStateException(
          "a device context must be closed by the thread that opened it, after those inside it");
    }
    closed = true;
    OPEN.get().pop();
    queue.finish();
  }
}
