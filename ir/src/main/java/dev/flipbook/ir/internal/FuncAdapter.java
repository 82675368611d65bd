package dev.flipbook.ir.internal;

import dev.flipbook.ir.Func;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.SourceLocation;
import java.util.Map;

/** Says that a function is immutable, so that its analyses are kept until a pass replaces it. */
public final class FuncAdapter extends ImmutableAdapter<Func> implements IrAdapter.Locating<Func> {
  @Override
  public Map<Integer, SourceLocation> locate(Func function) {
    return function.lineLocations();
  }

  @Override
  public Class<Func> type() {
    return Func.class;
  }
}
