package dev.flipbook.frontend;

import dev.flipbook.pipeline.InputException;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The limits of nesting, checked in one scan before the parser sees the text. The parser looks
 * ahead without bound, so it would take minutes to reach the end of some deep code.
 */
final class Nesting {
  /** How deep brackets may nest; and likewise type arguments, and casts in a row. */
  private static final int MAX_BRACKETS = 1000;

  /** How deep bodies may nest inside arguments. Each level doubles the parser's time. */
  private static final int MAX_CALLBACKS = 16;

  /** How deep the syntax tree may be. Each operator of a chain is a level. */
  static final int MAX_DEPTH = 20_000;

  static final String TOO_DEEP = "the code nests deeper than the limit of " + MAX_DEPTH;

  private static final String OPERATORS = "+-*/%&|^<>=?:.!~";

  private final String text;
  private final String origin;
  private final Deque<Level> outer = new ArrayDeque<>();
  private Level level = new Level(' ', 0, 0);
  private int place;
  private char previous = ' ';
  private int typeArguments;

  /** The inside of one pair of brackets. */
  private static final class Level {
    final char bracket;
    final int callbacks;
    final int outerDepth;

    /** Operators and branches since the statement or the list's element began. */
    int chain;

    int casts;

    Level(char bracket, int callbacks, int outerDepth) {
      this.bracket = bracket;
      this.callbacks = callbacks;
      this.outerDepth = outerDepth;
    }
  }

  private Nesting(String text, String origin) {
    this.text = text;
    this.origin = origin;
  }

  /** Refuses code that nests too deep, and otherwise returns about how many tokens it has. */
  static int check(String text, String origin) {
    return new Nesting(text, origin).scan();
  }

  private int scan() {
    int tokens = 0;
    for (; place < text.length(); place = afterToken(place)) {
      char first = text.charAt(place);
      if (first > ' ' && !text.startsWith("//", place) && !text.startsWith("/*", place)) {
        countChain(first);
        countCasts(first);
        countTypeArguments(first);
        countBrackets(first);
        previous = first;
        tokens++;
      }
    }
    return tokens;
  }

  private void countChain(char first) {
    boolean isElse = isWord("else");
    if ((!isElse && ";},".indexOf(previous) >= 0) || isWord("case")) {
      level.chain = 0;
    }
    boolean continuesOperator =
        OPERATORS.indexOf(previous) >= 0
            && OPERATORS.indexOf(text.charAt(place - 1)) >= 0
            && first != '~'
            && first != '!';
    if (isElse || (OPERATORS.indexOf(first) >= 0 && !continuesOperator)) {
      level.chain++;
      if (level.outerDepth + level.chain > MAX_DEPTH) {
        throw InputException.at(origin, text, place, TOO_DEEP);
      }
    }
  }

  private void countCasts(char first) {
    if (first == '(') {
      limit(++level.casts, MAX_BRACKETS, "casts");
    } else if (first != '~' && first != '!') {
      level.casts = 0;
    }
  }

  private void countTypeArguments(char first) {
    if (first == '<' && Character.isJavaIdentifierStart(previous)) {
      limit(++typeArguments, MAX_BRACKETS, "type arguments");
    } else if (first == '>') {
      typeArguments = Math.max(0, typeArguments - 1);
    } else if (!Character.isJavaIdentifierStart(first) && "?,.[]".indexOf(first) < 0) {
      typeArguments = 0;
    }
  }

  private void countBrackets(char first) {
    if ("([{".indexOf(first) >= 0) {
      boolean callback =
          first == '{' && level.bracket == '(' && (previous == '>' || previous == ')');
      outer.push(level);
      level =
          new Level(first, level.callbacks + (callback ? 1 : 0), level.outerDepth + level.chain);
      limit(outer.size(), MAX_BRACKETS, "brackets");
      limit(level.callbacks, MAX_CALLBACKS, "bodies inside arguments");
    } else if (")]}".indexOf(first) >= 0 && !outer.isEmpty()) {
      level = outer.pop();
    }
  }

  private void limit(int depth, int most, String what) {
    if (depth > most) {
      throw InputException.at(origin, text, place, what + " nest deeper than the limit of " + most);
    }
  }

  private boolean isWord(String word) {
    return text.startsWith(word, place) && afterToken(place) == place + word.length();
  }

  /** Steps over a comment or a quoted literal, a word, or else over one character. */
  private int afterToken(int start) {
    char first = text.charAt(start);
    if (first == '"' || first == '\'') {
      String quote = text.startsWith("\"\"\"", start) ? "\"\"\"" : String.valueOf(first);
      int end = start + quote.length();
      while (end < text.length() && !text.startsWith(quote, end)) {
        end += text.charAt(end) == '\\' ? 2 : 1;
      }
      return end + quote.length();
    }
    if (text.startsWith("//", start) || text.startsWith("/*", start)) {
      boolean line = text.charAt(start + 1) == '/';
      int end = start + 2;
      while (end < text.length()
          && (line
              ? text.charAt(end) != '\n' && text.charAt(end) != '\r'
              : !text.startsWith("*/", end))) {
        end++;
      }
      return line ? end : end + 2;
    }
    int end = start + 1;
    while (Character.isJavaIdentifierPart(first)
        && end < text.length()
        && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    return end;
  }
}
