package dev.flipbook.pipeline.internal.ir;

import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.internal.structure.Unprintable;
import java.util.function.Predicate;

/**
 * Decides by content whether an IR changed, in the same way whether or not anybody watches. Where
 * the IR is a unit, {@code beyond} accepts the IR around it and the other units.
 */
public final class Content {

  private Content() {}

  /**
   * Returns what must be kept for a later comparison: the IR if it is immutable, else its text.
   *
   * @throws Unprintable if it has no text
   */
  public static Object remember(IrAdapter<Object> adapter, Object ir, Predicate<Object> beyond) {
    return adapter.isImmutable() ? ir : text(adapter, ir, beyond);
  }

  public static boolean same(
      IrAdapter<Object> was,
      Object remembered,
      IrAdapter<Object> now,
      Object ir,
      Predicate<Object> beyond) {
    if (!was.isImmutable()) {
      return remembered.equals(text(now, ir, beyond));
    }
    return remembered == ir
        || (was == now
            ? was.sameContent(remembered, ir)
            : was.print(remembered).equals(text(now, ir, beyond)));
  }

  private static String text(IrAdapter<Object> adapter, Object ir, Predicate<Object> beyond) {
    if (!(adapter instanceof DefaultAdapter fallback)) {
      return adapter.print(ir);
    }
    try {
      return fallback.content(ir, beyond);
    } catch (Unprintable e) {
      // The budget is for watching. A compile of records or lists must not end at it.
      if (ir instanceof Record || ir instanceof Iterable<?>) {
        return ir.toString();
      }
      throw e;
    }
  }
}
