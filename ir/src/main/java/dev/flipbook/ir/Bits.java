package dev.flipbook.ir;

/** Moves primitive values between Java's forms and the {@code long} that holds any of them here. */
final class Bits {
  private Bits() {}

  static long wrap(Type type, long bits) {
    return switch (type) {
      case BOOLEAN -> bits & 1;
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case CHAR -> (char) bits;
      case INT, FLOAT -> (int) bits;
      case LONG, DOUBLE -> bits;
      default -> throw new IllegalArgumentException("there are no constants of type " + type);
    };
  }

  static Object box(Type type, long bits) {
    return switch (type) {
      case BOOLEAN -> bits != 0;
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case CHAR -> (char) bits;
      case INT -> (int) bits;
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      default -> bits;
    };
  }

  static Class<?> boxClass(Type type) {
    return box(type, 0).getClass();
  }

  static long unbox(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    } else if (value instanceof Character character) {
      return character;
    } else if (value instanceof Float number) {
      return Float.floatToRawIntBits(number);
    } else if (value instanceof Double number) {
      return Double.doubleToRawLongBits(number);
    }
    return ((Number) value).longValue();
  }

  static long load(Type element, Object array, int index) {
    return switch (element) {
      case BOOLEAN -> ((boolean[]) array)[index] ? 1 : 0;
      case BYTE -> ((byte[]) array)[index];
      case SHORT -> ((short[]) array)[index];
      case CHAR -> ((char[]) array)[index];
      case INT -> ((int[]) array)[index];
      case FLOAT -> Float.floatToRawIntBits(((float[]) array)[index]);
      case DOUBLE -> Double.doubleToRawLongBits(((double[]) array)[index]);
      default -> ((long[]) array)[index];
    };
  }

  static void store(Type element, Object array, int index, long bits) {
    switch (element) {
      case BOOLEAN -> ((boolean[]) array)[index] = bits != 0;
      case BYTE -> ((byte[]) array)[index] = (byte) bits;
      case SHORT -> ((short[]) array)[index] = (short) bits;
      case CHAR -> ((char[]) array)[index] = (char) bits;
      case INT -> ((int[]) array)[index] = (int) bits;
      case FLOAT -> ((float[]) array)[index] = Float.intBitsToFloat((int) bits);
      case DOUBLE -> ((double[]) array)[index] = Double.longBitsToDouble(bits);
      default -> ((long[]) array)[index] = bits;
    }
  }
}
