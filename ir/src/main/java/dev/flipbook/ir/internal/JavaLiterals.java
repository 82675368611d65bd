package dev.flipbook.ir.internal;

import dev.flipbook.ir.Const;
import dev.flipbook.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads primitive values as Java source writes them. */
final class JavaLiterals {
  private static final Pattern INTEGER =
      Pattern.compile("([-+]?)(0[xX]|0[bB]|0(?=\\d)|)([0-9a-fA-F]+)([lL]?)");
  private static final Pattern ELEMENT =
      Pattern.compile("\\s*('(?:\\\\.[^']*|.)'|[^,]*?)\\s*(,|$)");
  private static final List<Type> WIDENING =
      List.of(Type.BYTE, Type.SHORT, Type.CHAR, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);

  private JavaLiterals() {}

  /** Returns the literals between brackets or braces, or nothing if there are none around it. */
  static Optional<List<String>> elements(String literal) {
    if (!literal.matches("(?s)\\[.*]|\\{.*}")) {
      return Optional.empty();
    }
    String inside = literal.substring(1, literal.length() - 1).strip();
    List<String> elements = new ArrayList<>();
    Matcher matcher = ELEMENT.matcher(inside);
    for (int at = 0; at < inside.length() && matcher.find(at); at = matcher.end()) {
      elements.add(matcher.group(1));
    }
    return Optional.of(elements);
  }

  /** Returns how far a literal is from a type that accepts it: 0 if that is its own type. */
  static int distance(String literal, Type type) {
    if (type.isArray()) {
      return elements(literal).orElseThrow().stream()
          .mapToInt(element -> distance(element, type.element()))
          .max()
          .orElse(distance("0", type.element()));
    }
    Matcher integer = INTEGER.matcher(literal.replace("_", ""));
    Type own =
        literal.startsWith("'")
            ? Type.CHAR
            : integer.matches() && integer(integer) != null
                ? (integer.group(4).isEmpty() ? Type.INT : Type.LONG)
                : literal.matches(".*[fF]") ? Type.FLOAT : Type.DOUBLE;
    int widening = WIDENING.indexOf(type) - WIDENING.indexOf(own);
    return widening >= 0 ? widening : 100 - widening;
  }

  static Object parse(String literal, Type type) {
    if (type == Type.BOOLEAN) {
      if (!literal.equals("true") && !literal.equals("false")) {
        throw expected(literal, type);
      }
      return literal.equals("true");
    }
    Matcher matcher = INTEGER.matcher(literal.replace("_", ""));
    BigInteger whole = matcher.matches() ? integer(matcher) : character(literal, type);
    if (whole == null && literal.length() == 1) {
      whole = character(literal, type);
    }
    if (type.isFloating()) {
      return real(whole != null ? whole.toString() : literal.replace("_", ""), literal, type);
    }
    if (whole == null) {
      throw expected(literal, type);
    }
    // Hexadecimal, octal and binary literals give the bits, so 0xFFFFFFFF is -1.
    boolean bits =
        matcher.matches()
            && !matcher.group(2).isEmpty()
            && (type == Type.LONG || type == Type.INT)
            && whole.bitLength() <= (type == Type.LONG ? 64 : 32);
    Const constant = new Const(type, whole.longValue());
    if (!bits && !BigInteger.valueOf(constant.bits()).equals(whole)) {
      throw tooLarge(literal, type);
    }
    return constant.boxed();
  }

  private static Object real(String digits, String literal, Type type) {
    boolean single = type == Type.FLOAT || digits.matches(".*[fF]");
    double value;
    try {
      value = single ? Float.parseFloat(digits) : Double.parseDouble(digits);
    } catch (NumberFormatException e) {
      throw expected(literal, type);
    }
    if (Double.isInfinite(value) && !digits.endsWith("Infinity")) {
      throw tooLarge(literal, single ? Type.FLOAT : type);
    }
    return (type == Type.FLOAT ? Const.of((float) value) : Const.of(value)).boxed();
  }

  private static @Nullable BigInteger integer(Matcher literal) {
    int radix =
        switch (literal.group(2).toLowerCase(Locale.ROOT)) {
          case "0x" -> 16;
          case "0b" -> 2;
          case "0" -> 8;
          default -> 10;
        };
    try {
      BigInteger value = new BigInteger(literal.group(1) + literal.group(3), radix);
      boolean intBits = radix != 10 && literal.group(4).isEmpty() && value.bitLength() == 32;
      return intBits ? BigInteger.valueOf(value.intValue()) : value;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** A shell takes the quotes off {@code 'a'}, so a bare character is accepted for a char. */
  private static @Nullable BigInteger character(String literal, Type type) {
    boolean quoted = literal.length() > 2 && literal.startsWith("'") && literal.endsWith("'");
    String inside =
        quoted ? literal.substring(1, literal.length() - 1) : type == Type.CHAR ? literal : "";
    if (inside.matches("\\\\u[0-9a-fA-F]{4}")) {
      return new BigInteger(inside.substring(2), 16);
    }
    String text = inside.length() > 1 ? inside.translateEscapes() : inside;
    return text.length() == 1 ? BigInteger.valueOf(text.charAt(0)) : null;
  }

  private static IllegalArgumentException expected(String literal, Type type) {
    return new IllegalArgumentException("expected " + type + ", found '" + literal + "'");
  }

  private static IllegalArgumentException tooLarge(String literal, Type type) {
    return new IllegalArgumentException(literal + " does not fit in " + type);
  }
}
