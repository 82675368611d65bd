package dev.flipbook.targets.device;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.internal.ModuleAdapter;
import dev.flipbook.ir.internal.SampleCalls;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.targets.internal.opencl.Slice;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The small IR's adapter, but with sample calls that run on a device. */
final class DeviceAdapter
    implements IrAdapter.Splitting<IrModule>,
        IrAdapter.Verifying<IrModule>,
        IrAdapter.Parsing<IrModule>,
        IrAdapter.Running<IrModule>,
        IrAdapter.Shrinking<IrModule> {
  private static final IrModule ANY_MODULE = new IrModule(List.of(), List.of());
  private static final long OPERATIONS = 100_000;
  private static final int DEPTH = 200;

  private final ModuleAdapter ordinary = new ModuleAdapter();
  private final DeviceQueue queue;

  /** What the slices of the last module did. A step changes few, and builds are slow. */
  private Map<String, Map<String, String>> known = Map.of();

  DeviceAdapter(DeviceQueue queue) {
    this.queue = queue;
  }

  static Optional<DeviceQueue> queueOf(PassContext context) {
    IrAdapter<?> adapter = context.adapterFor(ANY_MODULE);
    return adapter instanceof DeviceAdapter tied ? Optional.of(tied.queue) : Optional.empty();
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

  private Map<String, String> run(Slice slice, long seed) {
    // Folding sin(1) gives the JVM's last bits and not the device's, through no fault of the pass.
    boolean interpret =
        queue.driver != null && (slice.recursive().isPresent() || slice.isApproximate());
    if (interpret) {
      PassContext.current()
          .warnOnce(
              "check-each interprets "
                  + slice.entry().name()
                  + ", since "
                  + queue.device().filter()
                  + (slice.recursive().isPresent()
                      ? " has no recursion"
                      : " rounds functions such as sin its own way"));
    }
    try (Program program = Program.build(interpret ? Device.HOST.queue() : queue, slice.module())) {
      Kernel kernel = program.kernel(slice.entry().name()).withLimits(OPERATIONS, DEPTH);
      return SampleCalls.run(
          slice.module().withFunctions(List.of(slice.entry())),
          seed,
          (function, arguments) -> kernel.call(arguments));
    }
  }

  @Override
  public Class<IrModule> type() {
    return ordinary.type();
  }

  @Override
  public String print(IrModule module) {
    return ordinary.print(module);
  }

  @Override
  public String extension() {
    return ordinary.extension();
  }

  @Override
  public boolean isImmutable() {
    return ordinary.isImmutable();
  }

  @Override
  public boolean sameContent(IrModule first, IrModule second) {
    return ordinary.sameContent(first, second);
  }

  @Override
  public Map<String, String> printUnits(IrModule module, Predicate<String> filter) {
    return ordinary.printUnits(module, filter);
  }

  @Override
  public Optional<String> verify(IrModule module) {
    return ordinary.verify(module);
  }

  @Override
  public IrModule parse(String text, String origin) {
    return ordinary.parse(text, origin);
  }

  @Override
  public Stream<IrModule> shrink(IrModule module) {
    return ordinary.shrink(module);
  }
}
