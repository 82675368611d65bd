package dev.flipbook.ir;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of constants: {@code true}, {@code 1}, {@code 1L}, {@code 1.0f}, {@code char:97}. */
final class Literals {
  private static final Pattern REAL =
      Pattern.compile("-?(\\d+\\.\\d+([eE][-+]?\\d+)?|\\d+[eE][-+]?\\d+|Infinity|NaN)f?");

  private Literals() {}

  static String print(Const constant) {
    long bits = constant.bits();
    return switch (constant.type()) {
      case BOOLEAN -> bits != 0 ? "true" : "false";
      case INT -> Long.toString(bits);
      case LONG -> bits + "L";
      case FLOAT, DOUBLE -> real(constant);
      default -> constant.type() + ":" + bits;
    };
  }

  private static String real(Const constant) {
    boolean single = constant.type() == Type.FLOAT;
    double value = ((Number) constant.boxed()).doubleValue();
    if (Double.isNaN(value)
        && !constant.equals(single ? Const.of(Float.NaN) : Const.of(Double.NaN))) {
      return constant.type() + ":" + constant.bits();
    }
    return (Double.isFinite(value) && value != 0 ? shortest(value, single) : Double.toString(value))
        + (single ? "f" : "");
  }

  /** {@code Double.toString} would do, but its digits differ between JDKs. */
  private static String shortest(double value, boolean single) {
    BigDecimal exact = new BigDecimal(value);
    BigDecimal rounded;
    int digits = 0;
    do {
      rounded = exact.round(new MathContext(++digits));
    } while (value
        != (single
            ? Float.parseFloat(rounded.toString())
            : Double.parseDouble(rounded.toString())));
    int exponent = rounded.precision() - rounded.scale() - 1;
    boolean plain = exponent >= -4 && exponent < 10;
    String text =
        (plain ? rounded : rounded.scaleByPowerOfTen(-exponent))
            .stripTrailingZeros()
            .toPlainString();
    return (text.contains(".") ? text : text + ".0") + (plain ? "" : "E" + exponent);
  }

  /**
   * Reads a constant, or returns null if the word is none.
   *
   * @throws NumberFormatException if it is out of range
   */
  static @Nullable Const parse(String word) {
    if (isInteger(word, word.length())) {
      return Const.of(Integer.parseInt(word));
    } else if (word.endsWith("L") && isInteger(word, word.length() - 1)) {
      return Const.of(Long.parseLong(word, 0, word.length() - 1, 10));
    } else if (word.equals("true") || word.equals("false")) {
      return Const.of(word.equals("true"));
    } else if (REAL.matcher(word).matches()) {
      boolean single = word.endsWith("f");
      double value =
          single
              ? Float.parseFloat(word.substring(0, word.length() - 1))
              : Double.parseDouble(word);
      if (Double.isInfinite(value) && !word.contains("Infinity")) {
        throw new NumberFormatException(word);
      }
      return single ? Const.of((float) value) : Const.of(value);
    }
    int colon = word.indexOf(':');
    Type type = Type.named(word.substring(0, Math.max(colon, 0))).orElse(null);
    if (type == null || !type.isNumeric()) {
      return null;
    }
    long bits = Long.parseLong(word.substring(colon + 1));
    if (Bits.wrap(type, bits) != bits) {
      throw new NumberFormatException(word);
    }
    return new Const(type, bits);
  }

  private static boolean isInteger(String word, int end) {
    int start = word.startsWith("-") ? 1 : 0;
    for (int i = start; i < end; i++) {
      if (word.charAt(i) < '0' || word.charAt(i) > '9') {
        return false;
      }
    }
    return end > start;
  }
}
