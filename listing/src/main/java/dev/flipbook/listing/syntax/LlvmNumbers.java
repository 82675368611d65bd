package dev.flipbook.listing.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Finds in a line the numbers of attribute groups and of metadata nodes: {@code #2}, {@code !7}.
 */
final class LlvmNumbers {
  private static final String GROUP = "attributes ";

  private LlvmNumbers() {}

  /** Returns the index of the next such number's sign outside quotes, or -1. */
  static int next(String line, int from) {
    for (int i = from; i < line.length(); ) {
      char c = line.charAt(i);
      if ((c == '!' || (c == '#' && line.startsWith(" ", i - 1))) && end(line, i) > i + 1) {
        return i;
      }
      i = c == '"' ? afterString(line, i) : i + 1;
    }
    return -1;
  }

  /** Returns the index after the number whose sign is here. */
  static int end(String line, int sign) {
    return afterDigits(line, sign + 1);
  }

  /** Returns the number whose sign is here, with that sign. */
  static String at(String line, int sign) {
    return line.substring(sign, end(line, sign));
  }

  /** Returns the index of the sign of the number that a line defines, or -1. */
  static int definedBy(String line) {
    int sign = line.startsWith("!") ? 0 : line.startsWith(GROUP + "#") ? GROUP.length() : -1;
    return sign >= 0 && end(line, sign) > sign + 1 && line.startsWith(" = ", end(line, sign))
        ? sign
        : -1;
  }

  /** Returns the numbers in a line, with their signs. */
  static List<String> in(String line) {
    List<String> numbers = new ArrayList<>();
    for (int sign = next(line, 0); sign >= 0; sign = next(line, sign + 1)) {
      numbers.add(at(line, sign));
    }
    return numbers;
  }

  /** Returns a line in which only the signs are left of the numbers. */
  static String drop(String line) {
    return replace(line, sign -> "");
  }

  /** Returns a line in which each number's digits are replaced, by the index of its sign. */
  static String replace(String line, IntFunction<String> digits) {
    if (line.indexOf('!') < 0 && line.indexOf('#') < 0) {
      return line;
    }
    StringBuilder out = new StringBuilder(line.length());
    int done = 0;
    for (int sign = next(line, 0); sign >= 0; sign = next(line, done)) {
      out.append(line, done, sign + 1).append(digits.apply(sign));
      done = end(line, sign);
    }
    return out.append(line, done, line.length()).toString();
  }

  /** LLVM writes a quote inside a string as {@code \22}, so the next one ends it. */
  static int afterString(String line, int start) {
    return Math.max(start, line.indexOf('"', start + 1)) + 1;
  }

  static int afterDigits(String line, int start) {
    int end = start;
    while (end < line.length() && line.charAt(end) >= '0' && line.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
