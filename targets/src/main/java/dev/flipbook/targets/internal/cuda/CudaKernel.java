package dev.flipbook.targets.internal.cuda;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.targets.internal.backend.ByValue;
import dev.flipbook.targets.internal.backend.Driver;
import dev.flipbook.targets.internal.backend.Elements;
import dev.flipbook.trace.internal.kernel.KernelTrace;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A function of a CUDA module. A work-item is a thread, and a work-group is a block. */
final class CudaKernel implements Driver.Kernel {
  private static final int USUAL_BLOCK = 256;
  private static final int[] BLOCK_LIMITS = {
    Cu.CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X,
    Cu.CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y,
    Cu.CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z
  };
  private static final int[] GRID_LIMITS = {
    Cu.CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X,
    Cu.CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y,
    Cu.CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z
  };

  private final CudaQueue queue;
  private final long function;
  private final List<ByValue> parameters;
  private final KernelTrace.Kernel description;
  private final int mostThreads;
  private final int[] largestBlock;
  private final int[] largestGrid;
  private final long localRoom;
  private int localAllowed;

  /** The arguments lie here, a slot each, while the driver copies them. */
  private final ByteBuffer values;

  private final int slot;
  private final long[] addresses;

  CudaKernel(CudaQueue queue, long function, List<ByValue> parameters, String label) {
    this.queue = queue;
    this.function = function;
    this.parameters = parameters;
    description =
        new KernelTrace.Kernel(
            label,
            attribute(Cu.CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES),
            attribute(Cu.CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES));
    mostThreads = attribute(Cu.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    localAllowed = attribute(Cu.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
    localRoom =
        Math.max(
            localAllowed,
            queue.device.attribute(Cu.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)
                - description.groupBytes());
    largestBlock = IntStream.of(BLOCK_LIMITS).map(queue.device::attribute).toArray();
    largestGrid = IntStream.of(GRID_LIMITS).map(queue.device::attribute).toArray();
    slot = parameters.stream().mapToInt(ByValue::bytes).reduce(Long.BYTES, Math::max);
    values = Elements.allocate((long) slot * (parameters.size() + 1));
    long start = Elements.address(values);
    addresses = LongStream.rangeClosed(0, parameters.size()).map(i -> start + i * slot).toArray();
  }

  private int attribute(int key) {
    int[] value = {0};
    queue.call("cuFuncGetAttribute", () -> Cu.cuFuncGetAttribute(value, key, function));
    return value[0];
  }

  @Override
  public void launch(List<Long> range, List<Long> group, Object[] arguments) {
    // Dynamic shared memory is no parameter in CUDA, so its size follows the others.
    long local =
        arguments.length > 0 && arguments[arguments.length - 1] instanceof Driver.Local size
            ? size.bytes()
            : 0;
    int count = arguments.length - (local > 0 ? 1 : 0);
    if (count != parameters.size()) {
      throw new FlipbookException(
          "it takes " + parameters.size() + " arguments, and was given " + count);
    }
    allowLocal(local);
    for (int i = 0; i < count; i++) {
      ByValue parameter = parameters.get(i);
      if (!parameter.put(
          arguments[i] instanceof CudaBuffer buffer ? (Object) buffer.lend() : arguments[i],
          values,
          i * slot)) {
        throw new FlipbookException(
            "argument "
                + (i + 1)
                + " must be "
                + parameter.expected()
                + (parameter.put(0L, values, i * slot)
                    ? ", or Memory or a Tensor for a pointer"
                    : ""));
      }
    }
    if (range.contains(0L)) {
      return;
    }
    List<Long> block = group.isEmpty() ? blockFor(range) : group;
    int[] threads = {1, 1, 1};
    int[] blocks = {1, 1, 1};
    long room = mostThreads;
    for (int i = 0; i < range.size(); i++) {
      room /= block.get(i);
      if (room == 0 || block.get(i) > largestBlock[i]) {
        throw new FlipbookException(
            "the work-group is too large: it may have "
                + mostThreads
                + " items, and at most "
                + Arrays.toString(largestBlock));
      } else if (range.get(i) / block.get(i) > largestGrid[i]) {
        throw new FlipbookException(
            "the range is too large: in groups of "
                + block
                + " it is over "
                + Arrays.toString(largestGrid)
                + " groups");
      }
      threads[i] = block.get(i).intValue();
      blocks[i] = (int) (range.get(i) / threads[i]);
    }
    queue.launch(
        description.plusGroupBytes(local),
        range,
        block,
        () ->
            Cu.cuLaunchKernel(
                function,
                blocks[0],
                blocks[1],
                blocks[2],
                threads[0],
                threads[1],
                threads[2],
                (int) local,
                queue.stream,
                addresses,
                0));
  }

  /** A kernel gets more than 48 KiB only if that is asked for beforehand. */
  private void allowLocal(long bytes) {
    if (bytes > localRoom) {
      throw new FlipbookException(
          "the device has only " + localRoom + " bytes of local memory for it");
    } else if (bytes > localAllowed) {
      queue.call(
          "cuFuncSetAttribute",
          () ->
              Cu.cuFuncSetAttribute(
                  function, Cu.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, (int) bytes));
      localAllowed = (int) bytes;
    }
  }

  /**
   * Chooses sizes that divide the range, so that no thread lies outside it. The last dimension
   * chooses first, since it may have the fewest blocks and its neighbours are close in memory.
   */
  private List<Long> blockFor(List<Long> range) {
    Long[] block = new Long[range.size()];
    long room = Math.min(USUAL_BLOCK, mostThreads);
    for (int i = range.size() - 1; i >= 0; i--) {
      long size = Math.min(room, largestBlock[i]);
      while (range.get(i) % size != 0) {
        size--;
      }
      block[i] = size;
      room /= size;
    }
    return List.of(block);
  }

  @Override
  public void close() {
    // A function goes with its module.
  }
}
