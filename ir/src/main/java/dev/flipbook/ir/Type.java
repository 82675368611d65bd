package dev.flipbook.ir;

import java.util.List;
import java.util.Optional;

/** Java's primitive types, and one-dimensional arrays of them. An array is never null. */
@SuppressWarnings("EnumOrdinal") // The arrays follow their elements, in the same order.
public enum Type {
  BOOLEAN(boolean.class),
  BYTE(byte.class),
  SHORT(short.class),
  CHAR(char.class),
  INT(int.class),
  LONG(long.class),
  FLOAT(float.class),
  DOUBLE(double.class),
  BOOLEAN_ARRAY(boolean[].class),
  BYTE_ARRAY(byte[].class),
  SHORT_ARRAY(short[].class),
  CHAR_ARRAY(char[].class),
  INT_ARRAY(int[].class),
  LONG_ARRAY(long[].class),
  FLOAT_ARRAY(float[].class),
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

  /** Returns the type of this array's elements. */
  public Type element() {
    return ALL.get(ordinal() - PRIMITIVES);
  }

  /** Returns the type of an array of this. */
  public Type array() {
    return ALL.get(ordinal() + PRIMITIVES);
  }

  @Override
  public String toString() {
    return text;
  }
}
