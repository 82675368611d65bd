package dev.flipbook.targets.device;

import static java.util.Objects.requireNonNull;

import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.targets.internal.DeviceAdapter;
import dev.flipbook.targets.internal.backend.Driver;
import dev.flipbook.targets.internal.backend.Timeline;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs kernels on one device, in the order in which they were submitted. Each device has
 * {@linkplain Device#queue one}.
 */
public final class DeviceQueue {
  private static final long HEAP_BYTES = 256 << 20;
  private static volatile @Nullable DeviceQueue global;

  final Timeline timeline;

  /** Null on the host. */
  final Driver.@Nullable Queue driver;

  /** Guards the queue with its memory and programs, so that none is closed while it is used. */
  final Object lock = new Object();

  private final Device device;
  private Driver.@Nullable Buffer heap;

  DeviceQueue(Device device) {
    this.device = device;
    Driver.Device handle = device.handle;
    this.timeline =
        handle == null
            ? new Timeline()
            : new Timeline(
                device.type().name(), device.computeUnits(), device.name(), device.vendor());
    this.driver = handle == null ? null : handle.open(timeline);
    if (driver != null) {
      Timeline.beforeClosing(this::finish, device.toString());
    }
  }

  /**
   * Returns the queue of this thread's innermost {@link DeviceContext}; or else the one whose
   * {@link #adapter} the current pass context was given; or else the global one, which is the
   * default device's until another is set.
   */
  public static DeviceQueue current() {
    DeviceContext context = DeviceContext.innermost();
    return context != null
        ? context.queue()
        : DeviceSamples.queueOf(PassContext.current())
            .or(() -> Optional.ofNullable(global))
            .orElseGet(() -> Devices.select().queue());
  }

  /** Sets the global queue: the one that is current where no context says otherwise. */
  public static void setGlobal(DeviceQueue queue) {
    global = requireNonNull(queue);
  }

  /**
   * Sets the global queue to that of the device that {@link Devices#select(String)} chooses.
   *
   * @throws QueueCreationException if the filter is malformed or matches nothing, or the driver
   *     refuses
   */
  public static void setGlobal(String filter) {
    setGlobal(Devices.select(filter).queue());
  }

  /** Returns its device. */
  public Device device() {
    return device;
  }

  /**
   * Runs a kernel for each work-item of a range. A kernel of OpenCL C or CUDA C may still run when
   * this returns. A function of the IR has ended, as after {@link Kernel#call(Range, Object...)}.
   *
   * @param arguments {@link Memory} or a {@link Tensor} for a pointer or an array, {@link
   *     LocalMemory} for a {@code __local} pointer, boxed primitives of exactly the right types,
   *     and arrays of primitives for vectors and structs
   * @throws KernelSubmitException if the arguments don't fit, the device refuses, or a function of
   *     the IR traps or gives up
   */
  public void submit(Kernel kernel, Range range, Object... arguments) {
    kernel.submit(this, range, arguments);
  }

  /**
   * Waits for every submitted kernel. The host then sees what they wrote to host and shared memory.
   *
   * @throws KernelSubmitException if the device reports a failure
   */
  public void finish() {
    if (driver != null) {
      synchronized (lock) {
        try {
          driver.finish();
        } catch (FlipbookException e) {
          throw new KernelSubmitException(
              "a kernel failed on " + device + ": " + e.getMessage(), e);
        }
      }
    }
  }

  /**
   * Returns an adapter that ties a {@link PassContext} to this queue: {@code check-each} runs
   * functions here, and passes find the queue {@linkplain #current current} on every thread.
   */
  public IrAdapter<IrModule> adapter() {
    return new DeviceAdapter(new DeviceSamples(this));
  }

  /** Returns where functions make their arrays. They run one at a time, so they share it. */
  Driver.Buffer heap() {
    if (heap == null) {
      heap = requireNonNull(driver).allocate(Math.min(HEAP_BYTES, driver.largestAllocation()));
    }
    return heap;
  }

  @Override
  public String toString() {
    return "the queue of " + device.filter();
  }
}
