package dev.flipbook.targets.internal;

import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.internal.ModuleAdapter;
import dev.flipbook.pipeline.IrAdapter;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The small IR's adapter, but with sample calls that run on a device. Reproducers hold this class's
 * name, so it must keep it.
 */
public final class DeviceAdapter
    implements IrAdapter.Splitting<IrModule>,
        IrAdapter.Verifying<IrModule>,
        IrAdapter.Parsing<IrModule>,
        IrAdapter.Running<IrModule>,
        IrAdapter.Shrinking<IrModule> {
  private final ModuleAdapter ordinary = new ModuleAdapter();
  private final Samples samples;

  /** What makes the calls of {@link #run}. */
  public interface Samples {
    Map<String, String> run(IrModule module, long seed);
  }

  /** Makes one that interprets, for a reproducer: its machine may not have the device. */
  public DeviceAdapter() {
    this(new ModuleAdapter()::run);
  }

  public DeviceAdapter(Samples samples) {
    this.samples = samples;
  }

  public Samples samples() {
    return samples;
  }

  @Override
  public Map<String, String> run(IrModule module, long seed) {
    return samples.run(module, seed);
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
