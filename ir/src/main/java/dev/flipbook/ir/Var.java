package dev.flipbook.ir;

import org.jspecify.annotations.Nullable;

/**
 * A value that is defined once in its function, and is visible for the rest of its body.
 *
 * @param name without the {@code %}; unique in the function
 * @param type the same at its definition and at every use
 */
public record Var(String name, Type type) implements Value {
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Var that && type == that.type && name.equals(that.name));
  }

  // An enum's hash differs from run to run, and the order of a map must not.
  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return "%" + name;
  }
}
