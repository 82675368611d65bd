package dev.flipbook.targets.device;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.internal.SampleCalls;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.targets.internal.DeviceAdapter;
import dev.flipbook.targets.internal.Slice;
import dev.flipbook.targets.internal.backend.Driver;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes the sample calls of {@code check-each} on a device. */
final class DeviceSamples implements DeviceAdapter.Samples {
  private static final IrModule ANY_MODULE = new IrModule(List.of(), List.of());

  private final DeviceQueue queue;

  /** What the slices of the last module did. A step changes few, and builds are slow. */
  private Map<String, Map<String, String>> known = Map.of();

  DeviceSamples(DeviceQueue queue) {
    this.queue = queue;
  }

  static Optional<DeviceQueue> queueOf(PassContext context) {
    IrAdapter<?> adapter = context.adapterFor(ANY_MODULE);
    return adapter instanceof DeviceAdapter tied && tied.samples() instanceof DeviceSamples samples
        ? Optional.of(samples.queue)
        : Optional.empty();
  }

  @Override
  public synchronized Map<String, String> run(IrModule module, long seed) {
    Map<String, String> behaviour = new LinkedHashMap<>();
    Map<String, Map<String, String>> latest = new HashMap<>();
    for (Func function : module.functions()) {
      Slice slice = Slice.of(module, function);
      String key = seed + " " + function.name() + "\n" + slice.module();
      Map<String, String> calls = known.containsKey(key) ? known.get(key) : run(slice, seed);
      latest.put(key, calls);
      behaviour.putAll(calls);
    }
    known = latest;
    return behaviour;
  }

  /**
   * Folding sin(1) gives the JVM's last bits and not the device's, through no fault of the pass.
   */
  static Optional<String> whyNotOnDevice(Slice slice, Driver.Language language) {
    if (slice.recursive().isPresent()) {
      return Optional.of("has no recursion");
    }
    if (slice.isApproximate()) {
      return Optional.of("rounds functions such as sin its own way");
    }
    return slice.usesFloat() && !language.hasExactFloats()
        ? Optional.of("rounds floats its own way")
        : Optional.empty();
  }

  private Map<String, String> run(Slice slice, long seed) {
    Optional<String> why =
        queue.driver == null ? Optional.empty() : whyNotOnDevice(slice, queue.driver.language());
    boolean interpret = why.isPresent();
    if (interpret) {
      PassContext.current()
          .warnOnce(
              "check-each interprets "
                  + slice.entry().name()
                  + ", since "
                  + queue.device().filter()
                  + " "
                  + why.get());
    }
    try (Program program = Program.build(interpret ? Device.HOST.queue() : queue, slice.module())) {
      Kernel kernel =
          program
              .kernel(slice.entry().name())
              .withLimits(SampleCalls.OPERATIONS, SampleCalls.DEPTH);
      return SampleCalls.run(
          slice.module().withFunctions(List.of(slice.entry())),
          seed,
          (function, arguments) -> kernel.call(arguments));
    }
  }
}
