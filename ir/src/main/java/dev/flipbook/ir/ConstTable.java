package dev.flipbook.ir;

import java.util.List;

/**
 * A named array of constants. A store into it traps, so a load from it can be folded.
 *
 * @param name without the {@code @}; unique among the module's tables
 * @param type an array type
 * @param elements each of the element type
 */
public record ConstTable(String name, Type type, List<Const> elements) {
  /** Copies the elements. */
  public ConstTable {
    elements = List.copyOf(elements);
  }

  /** Returns the operand that stands for this table. */
  public TableRef ref() {
    return new TableRef(name, type);
  }
}
