package dev.flipbook.driver.filecheck;

import java.math.BigInteger;
import java.util.Locale;

/**
 * How a numeric block writes a number, such as {@code %#.8x}.
 *
 * @param conversion {@code u}, {@code d}, {@code x} or {@code X}
 * @param precision the least number of digits
 * @param prefixed whether {@code 0x} comes first
 */
record NumberFormat(char conversion, int precision, boolean prefixed) {
  static final NumberFormat UNSIGNED = new NumberFormat('u', 0, false);

  /** Returns a regular expression for any number in this format. */
  String regex() {
    String letters = conversion == 'x' ? "a-f" : conversion == 'X' ? "A-F" : "";
    String digit = "[0-9" + letters + "]";
    return (conversion == 'd' ? "-?" : prefix())
        + (precision == 0
            ? digit + "+"
            : "([1-9" + letters + "]" + digit + "*)?" + digit + "{" + precision + "}");
  }

  BigInteger read(String text) {
    return new BigInteger(text.substring(prefix().length()), radix());
  }

  /**
   * Throws {@link IllegalArgumentException} if the value is negative and the format has no sign.
   */
  String write(BigInteger value) {
    if (value.signum() < 0 && conversion != 'd') {
      throw new IllegalArgumentException("the value " + value + " is negative, which needs %d");
    }
    String digits = value.abs().toString(radix());
    return (value.signum() < 0 ? "-" : prefix())
        + "0".repeat(Math.max(0, precision - digits.length()))
        + (conversion == 'X' ? digits.toUpperCase(Locale.ROOT) : digits);
  }

  private String prefix() {
    return prefixed ? "0x" : "";
  }

  private int radix() {
    return conversion == 'x' || conversion == 'X' ? 16 : 10;
  }
}
