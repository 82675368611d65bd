package dev.flipbook.ir;

import org.jspecify.annotations.Nullable;

/**
 * The array held by one of the module's {@linkplain ConstTable tables}.
 *
 * @param name the table's, without the {@code @}
 * @param type the table's
 */
public record TableRef(String name, Type type) implements Value {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableRef that && type == that.type && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return "@" + name;
  }
}
