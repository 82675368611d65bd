package dev.flipbook.testing;

import java.lang.reflect.Array;
import java.util.List;

/**
 * Seeded arguments for methods over primitives and their arrays: small, extreme and random ones.
 */
public final class SampleArguments {
  private final Dice dice;

  private SampleArguments(long seed) {
    this.dice = new Dice(seed);
  }

  /** Returns new arguments, equal for equal seeds. Two arrays of one type are at times the same. */
  public static Object[] of(Class<?>[] types, long seed) {
    SampleArguments samples = new SampleArguments(seed);
    Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      int first = List.of(types).indexOf(types[i]);
      boolean alias = first < i && samples.dice.oneIn(5);
      arguments[i] =
          alias
              ? arguments[first]
              : types[i].isArray()
                  ? samples.array(types[i].getComponentType())
                  : samples.value(types[i]);
    }
    return arguments;
  }

  private Object array(Class<?> element) {
    int length = dice.oneIn(10) ? dice.below(4) : 4 + dice.below(13);
    Object array = Array.newInstance(element, length);
    for (int i = 0; i < length; i++) {
      Array.set(array, i, value(element));
    }
    return array;
  }

  private Object value(Class<?> type) {
    long bits = integer();
    return switch (type.getName()) {
      case "boolean" -> dice.oneIn(2);
      case "byte" -> (byte) bits;
      case "short" -> (short) bits;
      case "char" -> (char) bits;
      case "int" -> (int) bits;
      case "long" -> bits;
      case "float" ->
          dice.oneIn(12)
              ? dice.pick(Float.MIN_VALUE, Float.MAX_VALUE, Math.nextDown(0.5f))
              : (float) real(bits);
      default -> real(bits);
    };
  }

  private long integer() {
    return switch (dice.below(8)) {
      case 0, 1, 2 -> dice.below(6);
      case 3 -> dice.below(40) - 20;
      case 4, 5 ->
          dice.pick(1L, -1L) * (1L << dice.pick(7, 8, 15, 16, 31, 31, 32, 63, 63))
              + dice.below(3)
              - 1;
      default -> dice.bits() >> dice.below(64);
    };
  }

  private double real(long bits) {
    return dice.oneIn(4)
        ? dice.pick(
            -0.0,
            Math.nextDown(0.5),
            Double.NaN,
            Double.MIN_VALUE,
            Double.MAX_VALUE,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY)
        : bits / dice.pick(1.0, 2.0, 10.0, 1e9);
  }
}
