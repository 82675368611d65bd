package dev.flipbook.targets.device;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.PassContext;
import org.jspecify.annotations.Nullable;

/**
 * Says which queue is current.
 *
 * <pre>{@code
 * try (DeviceContext context = Queues.open("opencl:gpu,cpu")) {
 *   Queues.current().device();
 * }
 * }</pre>
 */
public final class Queues {
  private static volatile @Nullable DeviceQueue global;

  private Queues() {}

  /**
   * Returns the queue of the best device that a filter matches.
   *
   * @throws QueueCreationException if the filter is malformed, or matches nothing
   */
  public static DeviceQueue of(String filter) {
    return Devices.select(filter).queue();
  }

  /** Makes the queue {@link #of} a filter current on this thread. Contexts nest. */
  public static DeviceContext open(String filter) {
    return open(of(filter));
  }

  /** Makes a queue current on this thread. Contexts nest. */
  public static DeviceContext open(DeviceQueue queue) {
    return new DeviceContext(requireNonNull(queue));
  }

  /**
   * Returns the queue of this thread's innermost device context; or else the one whose {@link
   * DeviceQueue#adapter} the current pass context was given; or else the global one.
   */
  public static DeviceQueue current() {
    DeviceContext context = DeviceContext.innermost();
    return context != null
        ? context.queue()
        : DeviceAdapter.queueOf(PassContext.current()).orElseGet(Queues::global);
  }

  /** Returns the backend of the current queue. */
  public static Backend currentBackend() {
    return current().device().backend();
  }

  /** Returns the type of the current queue's device. */
  public static DeviceType currentDeviceType() {
    return current().device().type();
  }

  /** Returns how many device contexts are open on this thread. */
  public static int activeCount() {
    return DeviceContext.depth();
  }

  /** Returns whether a device context is open on this thread. */
  public static boolean isInContext() {
    return activeCount() > 0;
  }

  /**
   * Returns the queue for threads with no context. Until one is set, it is the default device's.
   */
  public static DeviceQueue global() {
    DeviceQueue queue = global;
    return queue != null ? queue : Devices.selectDefault().queue();
  }

  /** Sets the queue for threads with no context. */
  public static void setGlobal(DeviceQueue queue) {
    global = requireNonNull(queue);
  }

  /** Sets the queue for threads with no context to that {@link #of} a filter. */
  public static void setGlobal(String filter) {
    setGlobal(of(filter));
  }
}
