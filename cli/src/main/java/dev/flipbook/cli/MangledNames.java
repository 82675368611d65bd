package dev.flipbook.cli;

import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the source name in a symbol of C++ or Rust, which spell each part after its length. */
final class MangledNames {
  private static final Pattern START = Pattern.compile("_?_[ZR]");
  private static final Pattern LENGTH = Pattern.compile("[1-9]\\d{0,3}");

  private MangledNames() {}

  /** Returns {@code geo::area} for {@code _ZN3geo4areaEi}, and any other name as it is. */
  static String sourceName(String symbol) {
    Matcher start = START.matcher(symbol);
    if (!start.lookingAt()) {
      return symbol;
    }
    if (start.group().endsWith("R")) {
      return RustSymbol.sourceName(symbol);
    }
    // The types of the parameters follow the name, and are no part of it.
    boolean qualified = symbol.startsWith("N", start.end()) || symbol.startsWith("Z", start.end());
    StringJoiner name = new StringJoiner("::").setEmptyValue(symbol);
    Matcher length = LENGTH.matcher(symbol);
    int templates = 0;
    for (int at = start.end(); at < symbol.length() && templates >= 0; ) {
      if (length.region(at, symbol.length()).lookingAt()) {
        at = Math.min(symbol.length(), length.end() + Integer.parseInt(length.group()));
        if (templates == 0) {
          name.add(symbol.substring(length.end(), at));
        }
        if (!qualified) {
          break;
        }
      } else {
        char c = symbol.charAt(at++);
        templates += c == 'I' || (templates > 0 && (c == 'N' || c == 'L')) ? 1 : c == 'E' ? -1 : 0;
        // A constructor, a destructor or a substitution has a digit that is no length.
        at +=
            "CDS".indexOf(c) >= 0 && at < symbol.length() && Character.isDigit(symbol.charAt(at))
                ? 1
                : 0;
      }
    }
    return name.toString();
  }
}
