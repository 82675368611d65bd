package dev.flipbook.trace.internal.kernel;

import dev.flipbook.pipeline.Step;
import dev.flipbook.trace.internal.process.Machine;
import dev.flipbook.trace.internal.process.OutsideFlags;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
  private static final List<Listener> LISTENERS = new CopyOnWriteArrayList<>();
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
  public record Kernel(long id, String name, long privateBytes, long groupBytes) {
    /** Makes one with an id that no other kernel has. */
    public Kernel(String name, long privateBytes, long groupBytes) {
      this(KERNELS.incrementAndGet(), name, privateBytes, groupBytes);
    }

    public Kernel plusGroupBytes(long more) {
      return more == 0 ? this : new Kernel(id, name, privateBytes, groupBytes + more);
    }
  }

  /**
   * One submission. A range has up to three sizes, and missing ones are 1. An empty work-group
   * means that the driver chose it and did not tell, and is written as zeros.
   */
  public record Dispatch(Queue queue, Kernel kernel, List<Long> workGroup, List<Long> grid) {}

  /** A kernel that has been submitted. */
  public interface Launch {
    /** Records the kernel, with the device's times moved to the base of {@link System#nanoTime}. */
    void finished(Dispatch dispatch, long startNanos, long endNanos);
  }

  /** A trace that records kernels. */
  public interface Listener {
    /** Called on the submitting thread, with the step that is running there. */
    Launch launched(long dispatchId, long nanos, @Nullable Step step);
  }

  /** Notes that this thread's step or task submits a kernel now. Null if nobody listens. */
  public static @Nullable Launch launch() {
    OutsideFlags.start();
    return LISTENERS.isEmpty() ? null : announce();
  }

  private static Launch announce() {
    long id = DISPATCHES.incrementAndGet();
    long now = System.nanoTime();
    Step step = Step.current().orElse(null);
    List<Launch> launches = new ArrayList<>();
    for (Listener listener : LISTENERS) {
      launches.add(listener.launched(id, now, step));
    }
    return (dispatch, start, end) -> launches.forEach(each -> each.finished(dispatch, start, end));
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
    Map<String, String> facts = Machine.processor();
    String model = facts.getOrDefault("model name", "");
    return new Agent(
        0,
        "CPU",
        Runtime.getRuntime().availableProcessors(),
        model.isEmpty() ? System.getProperty("os.arch") : model,
        facts.getOrDefault("vendor_id", ""),
        model);
  }

  /** Has this run before any kernel trace closes, to report the kernels that are under way. */
  public static void beforeClosing(Runnable collector) {
    COLLECTORS.add(collector);
  }

  /** Returns the devices that were added. */
  public static List<Agent> agents() {
    return List.copyOf(AGENTS);
  }

  /** Has a trace hear every launch from now on. */
  public static void listen(Listener listener) {
    LISTENERS.add(listener);
  }

  /** Tells a trace of no more launches, and waits for the kernels that are under way. */
  public static void stopListening(Listener listener) {
    if (LISTENERS.remove(listener)) {
      COLLECTORS.forEach(Runnable::run);
    }
  }
}
