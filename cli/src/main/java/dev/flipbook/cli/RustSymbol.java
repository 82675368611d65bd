package dev.flipbook.cli;

/**
 * Reads the path in a symbol of Rust's mangling v0, without generic arguments. A type that is no
 * path, such as a slice, is written {@code _}.
 */
final class RustSymbol {
  /** A symbol can refer to its own earlier parts, and a damaged one can do so without end. */
  private static final int MOST_PARTS = 2_000;

  private final String text;
  private int at;
  private int parts;

  private RustSymbol(String text) {
    this.text = text;
  }

  /** Returns {@code geo::area} for {@code _RNvCs1a_3geo4area}, or what it can't read as it is. */
  static String sourceName(String symbol) {
    try {
      return new RustSymbol(symbol.substring(symbol.indexOf('R') + 1)).part();
    } catch (IllegalArgumentException | IndexOutOfBoundsException unknown) {
      return symbol;
    }
  }

  /** Reads a path, a type or a generic argument. Their first letters tell them apart. */
  private String part() {
    if (++parts > MOST_PARTS) {
      throw new IllegalArgumentException();
    }
    char tag = text.charAt(at++);
    return switch (tag) {
      case 'C' -> identifier();
      case 'N' -> {
        boolean closure = text.charAt(at++) == 'C';
        String outer = part();
        String name = identifier();
        yield closure ? outer + "::{closure}" : name.isEmpty() ? outer : outer + "::" + name;
      }
      case 'M', 'X' -> {
        skipNumberAfter('s');
        part();
        yield tag == 'M' ? part() : "<" + part() + " as " + part() + ">";
      }
      case 'Y' -> "<" + part() + " as " + part() + ">";
      case 'I' -> {
        String generic = part();
        skipList();
        yield generic;
      }
      case 'B' -> {
        int target = (int) number();
        int resume = at;
        at = target;
        String earlier = part();
        at = resume;
        yield earlier;
      }
      default -> {
        skipUnnamed(tag);
        yield "_";
      }
    };
  }

  private void skipUnnamed(char tag) {
    switch (tag) {
      case 'R', 'Q', 'P', 'O', 'S' -> {
        skipNumberAfter('L');
        part();
      }
      case 'A' -> {
        part();
        skipConstant();
      }
      case 'K' -> skipConstant();
      case 'L' -> number();
      case 'T' -> skipList();
      case 'F' -> {
        skipNumberAfter('G');
        takes('U');
        if (takes('K') && !takes('C')) {
          identifier();
        }
        skipList();
        part();
      }
      case 'D' -> {
        skipNumberAfter('G');
        while (!takes('E')) {
          if (takes('p')) {
            identifier();
          }
          part();
        }
        skipNumberAfter('L');
      }
      default -> {
        if (!Character.isLowerCase(tag)) {
          throw new IllegalArgumentException();
        }
      }
    }
  }

  private void skipList() {
    while (!takes('E')) {
      part();
    }
  }

  private void skipConstant() {
    if (!takes('p')) {
      number();
    }
  }

  private String identifier() {
    skipNumberAfter('s');
    int start = at;
    if (!takes('0')) {
      while (Character.isDigit(text.charAt(at))) {
        at++;
      }
    }
    int length = Integer.parseInt(text, start, at, 10);
    at += text.startsWith("_", at) ? 1 : 0;
    at += length;
    return text.substring(at - length, at);
  }

  private void skipNumberAfter(char tag) {
    if (takes(tag)) {
      number();
    }
  }

  /** Reads a number in base 62, which is written one less, and ends with an underscore. */
  private long number() {
    long value = -1;
    while (!takes('_')) {
      char c = text.charAt(at++);
      value =
          Math.max(value, 0) * 62 + Character.digit(c, 36) + (Character.isUpperCase(c) ? 26 : 0);
    }
    return value + 1;
  }

  private boolean takes(char tag) {
    boolean found = text.charAt(at) == tag;
    at += found ? 1 : 0;
    return found;
  }
}
