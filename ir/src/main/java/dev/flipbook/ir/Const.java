package dev.flipbook.ir;

import org.jspecify.annotations.Nullable;

/**
 * A constant of a primitive type.
 *
 * @param type any but an array
 * @param bits the value of an integer, 0 or 1 for a boolean, or the raw bits of a floating number
 */
public record Const(Type type, long bits) implements Value {
  /** The {@code boolean} constant {@code true}. */
  public static final Const TRUE = new Const(Type.BOOLEAN, 1);

  /** The {@code boolean} constant {@code false}. */
  public static final Const FALSE = new Const(Type.BOOLEAN, 0);

  /** Wraps the bits to the type's width. */
  public Const {
    bits = Bits.wrap(type, bits);
  }

  /** Returns a {@code boolean} constant. */
  public static Const of(boolean value) {
    return value ? TRUE : FALSE;
  }

  /** Returns an {@code int} constant. */
  public static Const of(int value) {
    return new Const(Type.INT, value);
  }

  /** Returns a {@code long} constant. */
  public static Const of(long value) {
    return new Const(Type.LONG, value);
  }

  /** Returns a {@code float} constant. */
  public static Const of(float value) {
    return new Const(Type.FLOAT, Float.floatToRawIntBits(value));
  }

  /** Returns a {@code double} constant. */
  public static Const of(double value) {
    return new Const(Type.DOUBLE, Double.doubleToRawLongBits(value));
  }

  /**
   * Returns the constant for a boxed primitive.
   *
   * @throws IllegalArgumentException for any other object
   */
  public static Const ofBoxed(Object value) {
    for (Type type : Type.values()) {
      if (!type.isArray() && Bits.boxClass(type).isInstance(value)) {
        return new Const(type, Bits.unbox(value));
      }
    }
    throw new IllegalArgumentException("there are no constants of " + value.getClass());
  }

  /** Returns the value as Java would box it. */
  public Object boxed() {
    return Bits.box(type, bits);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Const that && type == that.type && bits == that.bits;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(bits);
  }

  /** Returns the text form, such as {@code 5L}. */
  @Override
  public String toString() {
    return Literals.print(this);
  }
}
