package dev.flipbook.trace.internal;

import dev.flipbook.pipeline.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * How a device layer puts its devices and kernels in the trace. Thread-safe.
 *
 * <pre>{@code
 * Launch launch = KernelTrace.launch();   // on the submitting thread; null if nobody listens
 * ...
 * launch.finished(new Dispatch(...), start, end);   // on any thread, once the times are known
 * }</pre>
 */
public final class KernelTrace {
  static final List<Recording> RECORDINGS = new CopyOnWriteArrayList<>();
  private static final List<Agent> AGENTS = new CopyOnWriteArrayList<>();
  private static final List<Runnable> COLLECTORS = new CopyOnWriteArrayList<>();
  private static final AtomicLong DISPATCHES = new AtomicLong();
  private static final AtomicLong KERNELS = new AtomicLong();

  private KernelTrace() {}

  /** A row of {@code agent_info}. The host's processor has the id 0. */
  public record Agent(int id, String type, int cores, String name, String vendor, String product) {}

  /** A queue, which gets a track. The device layer keeps ids unique in the process. */
  public record Queue(long id, Agent agent) {}

  /** A kernel, with the private memory of a work-item and the local memory of a work-group. */
  public record Kernel(long id, String name, long privateBytes, long groupBytes) {}

  /**
   * One submission. A range has up to three sizes, and missing ones are 1. An empty work-group
   * means that the driver chose it, and leaves those columns empty.
   */
  public record Dispatch(Queue queue, Kernel kernel, List<Long> workGroup, List<Long> grid) {}

  /** A kernel that has been submitted. */
  public static final class Launch {
    private final long id = DISPATCHES.incrementAndGet();
    private final List<ThreadLog> logs = new ArrayList<>();
    private final long correlation;

    private Launch() {
      correlation = Step.current().map(Step::number).orElse(Event.NO_STEP);
      Event.Flow flow = new Event.Flow(id, System.nanoTime());
      for (Recording recording : RECORDINGS) {
        ThreadLog log = recording.log();
        log.launch(flow, correlation);
        logs.add(log);
      }
    }

    /** Records the kernel, with the device's times moved to the base of {@link System#nanoTime}. */
    public void finished(Dispatch dispatch, long startNanos, long endNanos) {
      for (ThreadLog log : logs) {
        Event event = new Event();
        event.reset(Event.Kind.KERNEL, Event.KERNEL_DOMAIN, dispatch.kernel().name(), correlation);
        event.extras().launchingThread = log.track.id;
        event.start = startNanos;
        event.end = Math.max(startNanos, endNanos);
        event.extras().dispatch = dispatch;
        event.extras().dispatchId = id;
        log.add(event);
      }
    }
  }

  /** Returns whether kernels are recorded, so that queues need the device's timestamps. */
  public static boolean isOn() {
    OutsideFlags.start();
    return !RECORDINGS.isEmpty();
  }

  /** Notes that this thread's step or task submits a kernel now. Null if nobody listens. */
  public static @Nullable Launch launch() {
    return isOn() ? new Launch() : null;
  }

  /**
   * Adds a device to the {@code agent_info} of every trace of this process. Call it once a device.
   *
   * @param type {@code CPU}, {@code GPU} or {@code ACCELERATOR}
   */
  public static synchronized Agent addAgent(
      String type, int cores, String name, String vendor, String product) {
    Agent agent = new Agent(AGENTS.size() + 1, type, cores, name, vendor, product);
    AGENTS.add(agent);
    return agent;
  }

  /** Returns the host's processor, which every {@code agent_info} lists. */
  public static Agent host() {
    return Machine.host();
  }

  /** Describes a kernel, and gives it an id of its own. */
  public static Kernel kernel(String name, long privateBytes, long groupBytes) {
    return new Kernel(KERNELS.incrementAndGet(), name, privateBytes, groupBytes);
  }

  /** Has this run before any kernel trace closes, to report the kernels that are under way. */
  public static void beforeClosing(Runnable collector) {
    COLLECTORS.add(collector);
  }

  static List<Agent> agents() {
    return List.copyOf(AGENTS);
  }

  static void leave(Recording recording) {
    if (RECORDINGS.remove(recording)) {
      COLLECTORS.forEach(Runnable::run);
    }
  }
}
