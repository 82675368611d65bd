package dev.flipbook.pipeline.internal.ir;

import dev.flipbook.pipeline.IrAdapter;

/** Decides by content whether an IR changed. */
public final class Content {

  private Content() {}

  /** Returns what must be kept for a later comparison: the IR if it is immutable, else its text. */
  public static Object remember(IrAdapter<Object> adapter, Object ir) {
    return adapter.isImmutable() ? ir : adapter.print(ir);
  }

  public static boolean same(
      IrAdapter<Object> was, Object remembered, IrAdapter<Object> now, Object ir) {
    if (!was.isImmutable()) {
      return remembered.equals(now.print(ir));
    }
    return remembered == ir
        || (was == now
            ? was.sameContent(remembered, ir)
            : was.print(remembered).equals(now.print(ir)));
  }
}
