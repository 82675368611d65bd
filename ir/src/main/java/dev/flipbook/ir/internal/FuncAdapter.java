package dev.flipbook.ir.internal;

import dev.flipbook.ir.Func;

/** Says that a function is immutable, so that its analyses are kept until a pass replaces it. */
public final class FuncAdapter extends ImmutableAdapter<Func> {
  @Override
  public Class<Func> type() {
    return Func.class;
  }
}
