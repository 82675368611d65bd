package dev.flipbook.ir.internal;

import dev.flipbook.ir.Func;
import dev.flipbook.pipeline.IrAdapter;

/** Says that a function is immutable, so that its analyses are kept until a pass replaces it. */
public final class FuncAdapter implements IrAdapter<Func> {
  @Override
  public Class<Func> type() {
    return Func.class;
  }

  @Override
  public String print(Func function) {
    return function.toString();
  }

  @Override
  public String extension() {
    return "ir";
  }

  @Override
  public boolean isImmutable() {
    return true;
  }
}
