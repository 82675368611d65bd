package dev.flipbook.listing;

import dev.flipbook.text.LineDiff;
import dev.flipbook.text.LineDiff.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Cuts a line into the words that a diff may mark. A name is one word, and stands for its value, so
 * one that was only renumbered is not marked. Decoration is no word.
 */
final class LineWords implements Scan {
  private final String whole;
  private final boolean hasReferences;
  private final IntUnaryOperator values;
  private final List<Word> words = new ArrayList<>();
  private int position;
  private int names;

  private LineWords(String whole, boolean hasReferences, IntUnaryOperator values) {
    this.whole = whole;
    this.hasReferences = hasReferences;
    this.values = values;
  }

  /** Returns the words of a line of the old text, or of the new. */
  static List<Word> of(Matching matching, boolean isOld, int line) {
    UnitListing text = isOld ? matching.before() : matching.after();
    Syntax syntax = text.text().sectionAt(line).syntax();
    IntUnaryOperator values =
        k -> {
          int name = k < text.mentionCount(line) ? text.nameAt(text.firstMention(line) + k) : -1;
          return isOld && name >= 0 ? matching.newName(name) : name;
        };
    LineWords found = new LineWords(text.text().get(line), syntax.hasReferences(), values);
    syntax.scan(found.whole, found);
    return found.words;
  }

  @Override
  public void text(String line, int from, int to) {
    int start = find(line, from, to);
    for (Word word : start < 0 ? List.<Word>of() : LineDiff.words(line.substring(from, to))) {
      int at = start + word.from();
      boolean renumbered =
          hasReferences
              && Character.isDigit(whole.charAt(at))
              && (whole.startsWith("!", at - 1) || whole.startsWith("#", at - 1));
      words.add(new Word(at, start + word.to(), renumbered ? "" : word.meaning()));
    }
  }

  @Override
  public void name(String line, int from, int to, Role role, int depth) {
    int start = find(line, from, to);
    int value = values.applyAsInt(names++);
    if (start >= 0) {
      // No word of text holds a line feed and a digit.
      words.add(new Word(start, start + to - from, "\n" + value));
    }
  }

  private int find(String line, int from, int to) {
    int start = find(whole, position, line, from, to);
    position = start < 0 ? position : start + to - from;
    return start;
  }

  /**
   * Returns where a piece of a scanned line lies in the whole one, from a position on, or -1. A
   * syntax may have cut decoration out of the line before it scanned it.
   */
  static int find(String whole, int position, String line, int from, int to) {
    return from >= position && whole.regionMatches(from, line, from, to - from)
        ? from
        : whole.indexOf(line.substring(from, to), position);
  }
}
