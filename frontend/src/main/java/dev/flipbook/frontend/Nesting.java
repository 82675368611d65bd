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

  /** How many parts {@code a.b.c} may have. Each prefix might be a class, a package or a field. */
  private static final int MAX_PARTS = 100;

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
  private int dots;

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

  /** Refuses code that nests too deep. */
  static void check(String text, String origin) {
    new Nesting(text, origin).scan();
  }

  private void scan() {
    for (; place < text.length(); place = Tokens.end(text, place)) {
      char first = text.charAt(place);
      if (first > ' ' && !Tokens.isComment(text, place)) {
        countChain(first);
        countCasts(first);
        countTypeArguments(first);
        countBrackets(first);
        countDots(first);
        previous = first;
      }
    }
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

  private void countDots(char first) {
    if (first == '.') {
      limit(++dots + 1, MAX_PARTS, "dotted names");
    } else if (previous != '.' || !Character.isJavaIdentifierStart(first)) {
      dots = 0;
    }
  }

  private void limit(int depth, int most, String what) {
    if (depth > most) {
      throw InputException.at(origin, text, place, what + " nest deeper than the limit of " + most);
    }
  }

  private boolean isWord(String word) {
    return text.startsWith(word, place) && Tokens.end(text, place) == place + word.length();
  }
}
