package dev.flipbook.targets.internal.backend;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiFunction;

/**
 * What a back end provides. Whoever uses a queue, or its buffers, programs and kernels, holds that
 * queue's lock, but may be any thread. What the driver refuses is a {@code FlipbookException}.
 */
public final class Driver {
  private Driver() {}

  /** An installed driver. */
  public record Platform(String name, String version, String vendor, List<Device> devices) {}

  /** A device, and what its driver says of it. */
  public interface Device {
    /** Returns {@code CPU}, {@code GPU} or {@code ACCELERATOR}. */
    String type();

    String name();

    String vendor();

    String driver();

    int computeUnits();

    /** Opens a queue that lasts for the process, and whose kernels go on this timeline. */
    Queue open(Timeline timeline);
  }

  /**
   * The kind of C that a queue builds.
   *
   * @param prelude defines what {@link KernelC} uses and the language lacks
   * @param options make its compiler keep to Java's arithmetic
   * @param hasExactFloats whether {@code float} has subnormals and correctly rounded division
   */
  public record Language(
      String name, String prelude, List<String> options, boolean hasExactFloats) {}

  /** Runs kernels in the order in which they were submitted. */
  public interface Queue {
    Language language();

    long largestAllocation();

    /** Allocates on the device. The bytes may hold anything. */
    Buffer allocate(long bytes);

    /**
     * Lets kernels use a direct buffer that starts on a page. The JVM owns it, so that a view which
     * outlives the result touches no freed memory.
     *
     * @param movable whether the device may work on a copy until the queue finishes
     */
    Buffer share(ByteBuffer host, boolean movable);

    /** Builds source, or throws what {@code failure} makes of the cause and the compiler's log. */
    Program build(
        String source, List<String> options, BiFunction<String, String, RuntimeException> failure);

    /** Waits for all that was submitted, and gives the host its buffers back. */
    void finish();
  }

  /** Memory that kernels can use. Each operation comes after the kernels that were submitted. */
  public interface Buffer {
    long size();

    /** Sets every byte to zero. */
    void clear();

    /** Copies a whole direct buffer in. */
    void write(long offset, ByteBuffer from);

    /** Fills a whole direct buffer, and returns it. */
    ByteBuffer read(long offset, ByteBuffer into);

    void close();
  }

  /** Source that has been built. Kernels that were submitted still run after it is closed. */
  public interface Program {
    List<String> kernelNames();

    /** Finds a kernel, which traces will show under the label. */
    Kernel kernel(String name, String label);

    void close();
  }

  /** A kernel. It checks its arguments, since a driver takes any bytes for any parameter. */
  public interface Kernel {
    /** Submits it on {@link Buffer}s, {@link Local}s, boxed primitives and arrays of primitives. */
    void launch(List<Long> range, List<Long> group, Object[] arguments);

    void close();
  }

  /** The argument that asks for so many bytes of memory for each work-group. */
  public record Local(long bytes) {}
}
