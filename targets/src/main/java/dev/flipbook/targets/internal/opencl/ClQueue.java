package dev.flipbook.targets.internal.opencl;

import dev.flipbook.targets.internal.backend.Driver;
import dev.flipbook.targets.internal.backend.Elements;
import dev.flipbook.targets.internal.backend.Signals;
import dev.flipbook.targets.internal.backend.Timeline;
import dev.flipbook.trace.internal.kernel.KernelTrace;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** An OpenCL context with one in-order queue. */
final class ClQueue implements Driver.Queue {
  private static final String PRELUDE =
      """
      #pragma OPENCL FP_CONTRACT OFF
      #ifdef cl_khr_fp64
      #pragma OPENCL EXTENSION cl_khr_fp64 : enable
      #endif

      #define int8_t char
      #define int16_t short
      #define uint16_t ushort
      #define int32_t int
      #define uint32_t uint
      #define int64_t long
      #define uint64_t ulong

      """;
  private static final long CONTEXT_PLATFORM = 0x1084;
  private static final long PROFILING = 1 << 1;
  private static final int QUEUED = 0x1280;
  private static final int START = 0x1282;
  private static final int END = 0x1283;
  private static final int GROUP_AT = 24;
  private static final int EVENT_AT = 48;

  final ClDevice device;
  final long context;
  final long id;

  /** Buffers that the host can see, while kernels have them. */
  final Set<ClBuffer> lent = new LinkedHashSet<>();

  private final Timeline timeline;
  // What a launch passes by address, so that it allocates and copies nothing.
  private final ByteBuffer scratch = Elements.allocate(EVENT_AT + Long.BYTES);
  private final long scratchAddress = Elements.address(scratch);
  private long clockOffset = Long.MIN_VALUE;

  /** Opens a queue, whose kernels go on this timeline. */
  ClQueue(ClDevice device, Timeline timeline) {
    this.device = device;
    long[] properties = {CONTEXT_PLATFORM, device.platform(), 0};
    long[] devices = {device.id()};
    long made =
        Signals.keptDuring(
            () ->
                Cl.create(
                    "clCreateContext",
                    status -> Cl.clCreateContext(properties, 1, devices, 0, 0, status)));
    this.context = made;
    this.id =
        Cl.create(
            "clCreateCommandQueue",
            status -> Cl.clCreateCommandQueue(made, device.id(), PROFILING, status));
    this.timeline = timeline;
  }

  @Override
  public void finish() {
    if (!lent.isEmpty()) {
      lent.forEach(ClBuffer::map);
      lent.clear();
    }
    Cl.check(Cl.clFinish(id), "clFinish");
    timeline.report();
  }

  @Override
  public Driver.Language language() {
    return new Driver.Language(
        "OpenCL",
        PRELUDE,
        device.roundsFloatDivision()
            ? List.of("-w", "-cl-fp32-correctly-rounded-divide-sqrt")
            : List.of("-w"),
        device.roundsFloatDivision() && device.hasSubnormalFloats());
  }

  @Override
  public long largestAllocation() {
    return device.largestAllocation();
  }

  @Override
  public ClBuffer allocate(long bytes) {
    return new ClBuffer(this, bytes, null);
  }

  @Override
  public ClBuffer share(ByteBuffer host, boolean movable) {
    return new ClBuffer(this, host.capacity(), host);
  }

  @Override
  public ClProgram build(
      String source, List<String> options, BiFunction<String, String, RuntimeException> failure) {
    return new ClProgram(this, source, String.join(" ", options), failure);
  }

  /** Submits a kernel. One with no name is our own, and is left out of traces. */
  void enqueue(long kernel, KernelTrace.Kernel description, List<Long> range, List<Long> group) {
    for (int i = 0; i < range.size(); i++) {
      scratch.putLong(i * Long.BYTES, range.get(i));
    }
    for (int i = 0; i < group.size(); i++) {
      scratch.putLong(GROUP_AT + i * Long.BYTES, group.get(i));
    }
    Consumer<Timeline.Timer> launch =
        description.name().isEmpty() ? null : timeline.launch(description, range, group);
    Cl.check(
        Cl.clEnqueueNDRangeKernel(
            id,
            kernel,
            range.size(),
            0,
            scratchAddress,
            group.isEmpty() ? 0 : scratchAddress + GROUP_AT,
            0,
            0,
            launch == null ? 0 : scratchAddress + EVENT_AT),
        "clEnqueueNDRangeKernel");
    if (launch != null) {
      long event = scratch.getLong(EVENT_AT);
      launch.accept((before, after) -> span(event, before, after));
      if (timeline.isFull()) {
        finish();
      }
    }
  }

  private Timeline.Span span(long event, long before, long after) {
    // Each launch brackets the offset between the clocks. Moving it no more than that demands
    // follows their drift, and never shows a kernel before its launch.
    long queued = time(event, QUEUED);
    clockOffset = Math.max(before - queued, Math.min(clockOffset, after - queued));
    long start = time(event, START);
    Timeline.Span span = new Timeline.Span(start + clockOffset, time(event, END) - start);
    Cl.clReleaseEvent(event);
    return span;
  }

  private static long time(long event, int key) {
    return Cl.number(
        (room, value, size) -> Cl.clGetEventProfilingInfo(event, key, room, value, size));
  }
}
