package dev.flipbook.ir;

import dev.flipbook.pipeline.InputException;

/** A cursor over IR text that skips spaces and comments. */
final class Lexer {
  private final String text;
  private final String origin;
  private int position;

  Lexer(String text, String origin) {
    this.text = text;
    this.origin = origin;
    this.position = text.startsWith("\uFEFF") ? 1 : 0;
  }

  static boolean isName(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isNamePart(text.charAt(i))) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  private static boolean isNamePart(char c) {
    if (c < 128) {
      return (c >= 'a' && c <= 'z')
          || (c >= '0' && c <= '9')
          || (c >= 'A' && c <= 'Z')
          || c == '.'
          || c == '_'
          || c == '-'
          || c == '$';
    }
    return Character.isJavaIdentifierPart(c) || Character.isSurrogate(c);
  }

  /** Returns the offset of the next token. */
  int offset() {
    while (position < text.length()) {
      char c = text.charAt(position);
      if (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f') {
        position++;
      } else if (c == '/' && text.startsWith("/", position + 1)) {
        while (!atLineEnd()) {
          position++;
        }
      } else {
        break;
      }
    }
    return position;
  }

  private boolean atLineEnd() {
    return position == text.length()
        || text.charAt(position) == '\n'
        || text.charAt(position) == '\r';
  }

  boolean atEnd() {
    return offset() == text.length();
  }

  boolean sees(char expected) {
    return !atEnd() && text.charAt(position) == expected;
  }

  boolean accept(char expected) {
    boolean found = sees(expected);
    position += found ? 1 : 0;
    return found;
  }

  boolean accept(String word) {
    boolean found = text.startsWith(word, offset());
    position += found ? word.length() : 0;
    return found;
  }

  void expect(char expected) {
    if (!accept(expected)) {
      throw expected("'" + expected + "'");
    }
  }

  /** Reads a keyword, a type's name or a number. */
  String word(String what) {
    offset();
    return rest(what, false);
  }

  /** Reads a constant, which may hold {@code :} and {@code +}. */
  String literal() {
    offset();
    return rest("a value", true);
  }

  /** Reads a name with its sigil, and returns it without. */
  String name(char sigil) {
    expect(sigil);
    return rest("a name after '" + sigil + "'", false);
  }

  /** Reads a word, or any text in double quotes. */
  String string(String what) {
    int start = offset();
    if (!accept('"')) {
      return word(what);
    }
    StringBuilder value = new StringBuilder();
    while (!atLineEnd()) {
      char c = text.charAt(position++);
      if (c == '"') {
        return value.toString();
      }
      if (c == '\\' && position < text.length()) {
        char escaped = text.charAt(position++);
        c = escaped == 'n' ? '\n' : escaped == 'r' ? '\r' : escaped;
      }
      value.append(c);
    }
    throw error(start, "this quote is never closed");
  }

  private String rest(String what, boolean literal) {
    int start = position;
    while (position < text.length()) {
      char c = text.charAt(position);
      if (!isNamePart(c) && !(literal && (c == ':' || c == '+'))) {
        break;
      }
      position++;
    }
    if (position == start) {
      throw expected(what);
    }
    return text.substring(start, position);
  }

  InputException expected(String what) {
    String found =
        position == text.length()
            ? "the end of the file"
            : text.charAt(position) <= ' '
                ? "a blank"
                : "'" + Character.toString(text.codePointAt(position)) + "'";
    return error(position, "expected " + what + ", found " + found);
  }

  InputException error(int offset, String problem) {
    return InputException.at(origin, text, offset, problem);
  }
}
