package dev.flipbook.ir;

import java.util.List;
import java.util.Optional;

/** Java's primitive types, and one-dimensional arrays of them. An array is never null. */
@SuppressWarnings("EnumOrdinal") // The arrays follow their elements, in the same order.
public enum Type {
  /** {@code boolean}. */
  BOOLEAN(boolean.class),
  /** {@code byte}. */
  BYTE(byte.class),
  /** {@code short}. */
  SHORT(short.class),
  /** {@code char}. */
  CHAR(char.class),
  /** {@code int}. */
  INT(int.class),
  /** {@code long}. */
  LONG(long.class),
  /** {@code float}. */
  FLOAT(float.class),
  /** {@code double}. */
  DOUBLE(double.class),
  /** {@code boolean[]}. */
  BOOLEAN_ARRAY(boolean[].class),
  /** {@code byte[]}. */
  BYTE_ARRAY(byte[].class),
  /** {@code short[]}. */
  SHORT_ARRAY(short[].class),
  /** {@code char[]}. */
  CHAR_ARRAY(char[].class),
  /** {@code int[]}. */
  INT_ARRAY(int[].class),
  /** {@code long[]}. */
  LONG_ARRAY(long[].class),
  /** {@code float[]}. */
  FLOAT_ARRAY(float[].class),
  /** {@code double[]}. */
  DOUBLE_ARRAY(double[].class);

  private static final List<Type> ALL = List.of(values());
  private static final int PRIMITIVES = 8;

  private final Class<?> javaClass;
  private final String text;

  Type(Class<?> javaClass) {
    this.javaClass = javaClass;
    this.text = javaClass.getTypeName();
  }

  /** Returns the type that Java spells this way, such as {@code int[]}. */
  public static Optional<Type> named(String name) {
    for (Type type : ALL) {
      if (type.text.equals(name)) {
        return Optional.of(type);
      }
    }
    return Optional.empty();
  }

  /** Returns the same type in Java. */
  public Class<?> javaClass() {
    return javaClass;
  }

  /** Returns whether this is an array. */
  public boolean isArray() {
    return javaClass.isArray();
  }

  /** Returns whether this is {@code float} or {@code double}. */
  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  /** Returns whether this is a number: neither {@code boolean} nor an array. */
  public boolean isNumeric() {
    return this != BOOLEAN && !isArray();
  }

  /**
   * Returns the type of this array's elements.
   *
   * @throws IllegalStateException if this is not an array
   */
  public Type element() {
    if (!isArray()) {
      throw new IllegalStateException(this + " is not an array");
    }
    return ALL.get(ordinal() - PRIMITIVES);
  }

  /**
   * Returns the type of an array of this.
   *
   * @throws IllegalStateException if this is an array already
   */
  public Type array() {
    if (isArray()) {
      throw new IllegalStateException("there are no arrays of " + this);
    }
    return ALL.get(ordinal() + PRIMITIVES);
  }

  /** Returns the type as Java spells it. */
  @Override
  public String toString() {
    return text;
  }
}
