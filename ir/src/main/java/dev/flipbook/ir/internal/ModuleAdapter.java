package dev.flipbook.ir.internal;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.SourceLocation;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Gives Flipbook every ability on the small IR, through the interface that any IR can use.
 * Reproducers store the name of this class, so it must stay.
 */
public final class ModuleAdapter extends ImmutableAdapter<IrModule>
    implements IrAdapter.Splitting<IrModule>,
        IrAdapter.Verifying<IrModule>,
        IrAdapter.Locating<IrModule>,
        IrAdapter.Parsing<IrModule>,
        IrAdapter.Running<IrModule>,
        IrAdapter.Shrinking<IrModule> {
  @Override
  public Class<IrModule> type() {
    return IrModule.class;
  }

  @Override
  public boolean sameContent(IrModule first, IrModule second) {
    boolean same =
        first.functions().size() == second.functions().size()
            && first.tables().equals(second.tables());
    for (int i = 0; same && i < first.functions().size(); i++) {
      Func one = first.functions().get(i);
      Func other = second.functions().get(i);
      // Comparing the bodies stops at the first difference, and needs no text.
      same =
          one == other
              || (one.body().equals(other.body()) && one.toString().equals(other.toString()));
    }
    return same;
  }

  @Override
  public Map<String, String> printUnits(IrModule module, Predicate<String> filter) {
    Map<String, String> units = new LinkedHashMap<>();
    for (Func function : module.functions()) {
      if (filter.test(function.name()) || filter.test(function.simpleName())) {
        units.put(function.name(), function.toString());
      }
    }
    return units;
  }

  @Override
  public Map<Integer, SourceLocation> locate(IrModule module) {
    return module.lineLocations();
  }

  @Override
  public Optional<String> verify(IrModule module) {
    return module.verify();
  }

  @Override
  public IrModule parse(String text, String origin) {
    return IrModule.parse(text, origin);
  }

  @Override
  public Map<String, String> run(IrModule module, long seed) {
    return SampleCalls.run(module, seed);
  }

  @Override
  public Stream<IrModule> shrink(IrModule module) {
    return Shrinker.shrink(module);
  }
}
