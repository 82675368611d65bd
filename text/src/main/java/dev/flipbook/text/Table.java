package dev.flipbook.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Lays out rows of text in columns. */
public final class Table {
  private static final Set<Character.UnicodeScript> WIDE =
      Set.of(
          Character.UnicodeScript.HAN,
          Character.UnicodeScript.HANGUL,
          Character.UnicodeScript.KATAKANA,
          Character.UnicodeScript.HIRAGANA);

  private final String alignment;
  private final List<List<String>> rows = new ArrayList<>();

  /**
   * Starts a table.
   *
   * @param alignment {@code l} or {@code r} for each column
   */
  public Table(String alignment) {
    this.alignment = alignment;
  }

  /** Adds a row. Each cell is kept to {@link Labels#oneLine}. */
  public Table row(Object... cells) {
    rows.add(Stream.of(cells).map(cell -> Labels.oneLine(cell.toString())).toList());
    return this;
  }

  /** Adds a cell to the last row, exactly as it is. That suits a line of IR. */
  public Table endWith(String line) {
    int last = rows.size() - 1;
    rows.set(last, Stream.concat(rows.get(last).stream(), Stream.of(line)).toList());
    return this;
  }

  @Override
  public String toString() {
    int[] widths = new int[alignment.length()];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], width(row.get(i)));
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int i = 0; i < row.size(); i++) {
        String padding = padding(row.get(i), widths[i]);
        line.add(alignment.charAt(i) == 'r' ? padding + row.get(i) : row.get(i) + padding);
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }

  /** Returns the spaces that bring a text to a width, or none if it is that wide. */
  public static String padding(String text, int width) {
    return " ".repeat(Math.max(0, width - width(text)));
  }

  /**
   * Returns how many columns of a terminal a text takes: two for East Asian letters, none for
   * marks.
   */
  public static int width(String text) {
    return text.codePoints().map(c -> c < 0x300 ? 1 : width(c)).sum();
  }

  private static int width(int c) {
    int type = Character.getType(c);
    boolean joinsASyllable = c >= 0x1160 && c <= 0x11FF;
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT || joinsASyllable) {
      return 0;
    }
    boolean halfWidth = c >= 0xFF61 && c <= 0xFFDC;
    boolean fullWidth = (c >= 0x3000 && c <= 0x30FF) || (c >= 0xFF01 && c <= 0xFF60);
    return fullWidth || (!halfWidth && WIDE.contains(Character.UnicodeScript.of(c))) ? 2 : 1;
  }
}
