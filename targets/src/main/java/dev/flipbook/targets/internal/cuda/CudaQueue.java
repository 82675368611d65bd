package dev.flipbook.targets.internal.cuda;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.targets.internal.backend.Driver;
import dev.flipbook.targets.internal.backend.Signals;
import dev.flipbook.targets.internal.backend.Timeline;
import dev.flipbook.trace.internal.kernel.KernelTrace;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;

/**
 * A stream in a GPU's primary context. The driver keeps a current context for each thread, so every
 * call goes through {@link #inContext}.
 */
final class CudaQueue implements Driver.Queue {
  /** OpenCL's words, as far as the kernels of the IR use them. */
  private static final String PRELUDE =
      """
      #define int8_t signed char
      #define int16_t short
      #define uint16_t unsigned short
      #define int32_t int
      #define uint32_t unsigned int
      #define int64_t long long
      #define uint64_t unsigned long long

      #define __kernel extern "C" __global__
      #define __global
      #define INFINITY __int_as_float(0x7f800000)
      #define NAN __int_as_float(0x7fc00000)
      #define as_int __float_as_int
      #define as_long __double_as_longlong
      #define atomic_max atomicMax
      #define atomic_cmpxchg(at, expected, next) atomicCAS((uint32_t *) (at), expected, next)
      #define java_axis(of, i) ((i) == 0 ? of.x : (i) == 1 ? of.y : of.z)
      #define get_global_size(i) (java_axis(gridDim, i) * java_axis(blockDim, i))
      #define get_global_id(i) (java_axis(blockIdx, i) * java_axis(blockDim, i) + java_axis(threadIdx, i))

      """;

  /** Division, roots and subnormals are exact by default. Fusing a multiply and an add is not. */
  static final Driver.Language LANGUAGE =
      new Driver.Language(
          "CUDA",
          PRELUDE,
          List.of("--fmad=false", "--device-as-default-execution-space", "--disable-warnings"),
          /* hasExactFloats= */ true);

  final CudaDevice device;
  final long stream;
  private final long context;
  private final Timeline timeline;

  /** Shared buffers whose latest bytes are on the device. */
  private final Set<CudaBuffer> lent = new LinkedHashSet<>();

  /** The kernels that may be running. A launch returns at once, and its failure comes later. */
  private final Set<String> running = new LinkedHashSet<>();

  /** An event after the last kernel, and the JVM's time of it. Events tell only distances. */
  private long anchor;

  private long anchorNanos;

  CudaQueue(CudaDevice device, Timeline timeline) {
    this.device = device;
    this.timeline = timeline;
    context =
        Signals.keptDuring(
            () ->
                Cu.handle(
                    "cuDevicePrimaryCtxRetain",
                    made -> Cu.cuDevicePrimaryCtxRetain(made, device.id)));
    stream = make("cuStreamCreate", made -> Cu.cuStreamCreate(made, Cu.CU_STREAM_NON_BLOCKING));
  }

  /** Makes a call with the context current, and leaves the thread's own as it was. */
  int inContext(IntSupplier call) {
    int pushed = Cu.cuCtxPushCurrent_v2(context);
    if (pushed != Cu.CUDA_SUCCESS) {
      return pushed;
    }
    try {
      return call.getAsInt();
    } finally {
      Cu.cuCtxPopCurrent_v2(new long[1]);
    }
  }

  /** Makes a call that must succeed. Any call can be the one that brings a kernel's failure. */
  void call(String name, IntSupplier call) {
    try {
      Cu.check(inContext(call), name);
    } catch (FlipbookException e) {
      throw running.isEmpty()
          ? e
          : new FlipbookException(
              e.getMessage() + ", after the launch of " + String.join(", ", running), e);
    }
  }

  /** Returns the handle that a call makes. */
  long make(String name, ToIntFunction<long[]> maker) {
    long[] made = {0};
    call(name, () -> maker.applyAsInt(made));
    return made[0];
  }

  @Override
  public Driver.Language language() {
    return LANGUAGE;
  }

  @Override
  public long largestAllocation() {
    return Cu.handle("cuDeviceTotalMem", bytes -> Cu.cuDeviceTotalMem_v2(bytes, device.id)) / 4;
  }

  @Override
  public Driver.Buffer allocate(long bytes) {
    return new CudaBuffer(this, bytes, null, false);
  }

  @Override
  public Driver.Buffer share(ByteBuffer host, boolean movable) {
    return new CudaBuffer(this, host.capacity(), host, !movable);
  }

  @Override
  public Driver.Program build(
      String source, List<String> options, BiFunction<String, String, RuntimeException> failure) {
    Gpu gpu = device.gpu();
    Nvrtc nvrtc = Toolkits.choose(Toolkits.libraries(System.getenv()), gpu, failure);
    Nvrtc.Output output = nvrtc.compile(source, options, gpu, failure);
    try {
      return new CudaProgram(this, output);
    } catch (FlipbookException e) {
      throw failure.apply(String.valueOf(e.getMessage()), "");
    }
  }

  /** Notes that kernels have a shared buffer, and returns whether the host had it until now. */
  boolean lend(CudaBuffer buffer) {
    return lent.add(buffer);
  }

  /** Makes the call that launches a kernel, between two events if a trace wants its time. */
  void launch(KernelTrace.Kernel kernel, List<Long> range, List<Long> group, IntSupplier launch) {
    Consumer<Timeline.Timer> traced = timeline.launch(kernel, range, group);
    long start = traced == null ? 0 : recordEvent();
    try {
      call("cuLaunchKernel", launch);
    } catch (FlipbookException e) {
      if (traced != null) {
        destroy(start);
      }
      throw e;
    }
    running.add(kernel.name());
    if (traced != null) {
      long end = recordEvent();
      traced.accept((before, after) -> span(start, end, before));
      if (timeline.isFull()) {
        finish();
      }
    }
  }

  /** Waits for all that was submitted. */
  void await() {
    call("cuStreamSynchronize", () -> Cu.cuStreamSynchronize(stream));
    running.clear();
  }

  @Override
  public void finish() {
    try {
      await();
      lent.forEach(CudaBuffer::fetch);
    } finally {
      lent.clear();
    }
    if (timeline.hasPending()) {
      anchor = recordEvent();
      try {
        call("cuEventSynchronize", () -> Cu.cuEventSynchronize(anchor));
        anchorNanos = System.nanoTime();
        timeline.report();
      } finally {
        destroy(anchor);
      }
    }
  }

  private long recordEvent() {
    long event = make("cuEventCreate", made -> Cu.cuEventCreate(made, Cu.CU_EVENT_DEFAULT));
    call("cuEventRecord", () -> Cu.cuEventRecord(event, stream));
    return event;
  }

  private Timeline.Span span(long start, long end, long submitted) {
    try {
      return new Timeline.Span(
          Math.max(submitted, anchorNanos - nanos(start, anchor)), nanos(start, end));
    } finally {
      destroy(start);
      destroy(end);
    }
  }

  private long nanos(long from, long to) {
    float[] millis = {0};
    call("cuEventElapsedTime", () -> Cu.cuEventElapsedTime(millis, from, to));
    return Math.round(millis[0] * 1e6);
  }

  private void destroy(long event) {
    inContext(() -> Cu.cuEventDestroy_v2(event));
  }
}
