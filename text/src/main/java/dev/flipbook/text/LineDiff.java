package dev.flipbook.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The difference between two texts, by lines. */
public final class LineDiff {
  private static final int CONTEXT = 3;

  /** In a line of this length, the eye needs help to find what changed. */
  private static final int LONG_LINE = 60;

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}\\p{M}_]++|\\s++|(?s:.)");

  private final List<String> before;
  private final List<String> after;
  private final List<Edit> edits;

  /** Lines {@code [from, to)} of the first text became {@code [newFrom, newTo)} of the second. */
  public record Edit(int from, int to, int newFrom, int newTo) {}

  /** Takes edits that are known. Outside them the texts may differ in what does not count. */
  public LineDiff(List<String> before, List<String> after, List<Edit> edits) {
    this.before = before;
    this.after = after;
    this.edits = edits;
  }

  /** Compares two texts. */
  public static LineDiff of(String before, String after) {
    return of(before.lines().toList(), after.lines().toList());
  }

  /** Compares two lists of lines. */
  public static LineDiff of(List<String> before, List<String> after) {
    Map<String, Integer> ids = new HashMap<>();
    int[] partners = KeyDiff.match(keys(before, ids), keys(after, ids));
    return new LineDiff(before, after, KeyDiff.gaps(partners, after.size()));
  }

  private static long[] keys(List<String> lines, Map<String, Integer> ids) {
    long[] keys = new long[lines.size()];
    int count = 0;
    for (String line : lines) {
      Integer known = ids.putIfAbsent(line, ids.size());
      keys[count++] = known == null ? ids.size() - 1 : known;
    }
    return keys;
  }

  /** Returns the edits, in order. */
  public List<Edit> edits() {
    return Collections.unmodifiableList(edits);
  }

  /** Returns how many lines were added. */
  public int added() {
    return edits.stream().mapToInt(edit -> edit.newTo - edit.newFrom).sum();
  }

  /** Returns how many lines were removed. */
  public int removed() {
    return edits.stream().mapToInt(edit -> edit.to - edit.from).sum();
  }

  /**
   * Returns a unified diff with these two labels, or the empty string if no line differs. In
   * colour, which is for a terminal, the words that changed in a long line are marked, and the
   * control characters of the text are {@link Labels#visible}.
   */
  public String unified(String beforeLabel, String afterLabel, boolean colour) {
    if (edits.isEmpty()) {
      return "";
    }
    String labels = "--- " + beforeLabel + "\n+++ " + afterLabel + "\n";
    StringBuilder out = new StringBuilder(colour ? Labels.visible(labels) : labels);
    int first = 0;
    for (int i = 1; i <= edits.size(); i++) {
      if (i == edits.size() || edits.get(i).newFrom - edits.get(i - 1).newTo > 2 * CONTEXT) {
        hunk(out, edits.subList(first, i), colour);
        first = i;
      }
    }
    return out.toString();
  }

  private void hunk(StringBuilder out, List<Edit> hunk, boolean colour) {
    Edit first = hunk.get(0);
    int start = Math.max(0, first.newFrom - CONTEXT);
    int end = Math.min(after.size(), hunk.get(hunk.size() - 1).newTo + CONTEXT);
    int oldStart = Math.max(0, first.from - (first.newFrom - start));
    int oldEnd = oldStart + end - start;
    for (Edit edit : hunk) {
      oldEnd += (edit.to - edit.from) - (edit.newTo - edit.newFrom);
    }
    String header = "@ -" + range(oldStart, oldEnd) + " +" + range(start, end) + " @@";
    lines(out, '@', List.of(header), colour ? "36" : null);
    int position = start;
    for (Edit edit : hunk) {
      List<String> removed = shown(before.subList(edit.from, edit.to), colour);
      List<String> added = shown(after.subList(edit.newFrom, edit.newTo), colour);
      if (colour) {
        removed = new ArrayList<>(removed);
        added = new ArrayList<>(added);
        markWords(removed, added);
      }
      lines(out, ' ', shown(after.subList(position, edit.newFrom), colour), null);
      lines(out, '-', removed, colour ? "31" : null);
      lines(out, '+', added, colour ? "32" : null);
      position = edit.newTo;
    }
    lines(out, ' ', shown(after.subList(position, end), colour), null);
  }

  private static List<String> shown(List<String> lines, boolean colour) {
    return colour ? lines.stream().map(Labels::visible).toList() : lines;
  }

  /** Pairs each long line with the next one nearby that shares most of its words. */
  private static void markWords(List<String> removed, List<String> added) {
    int next = 0;
    for (int i = 0; i < removed.size(); i++) {
      boolean isLong = removed.get(i).length() >= LONG_LINE;
      int start = removed.size() == added.size() ? Math.max(i, next) : next;
      for (int j = start; isLong && j < Math.min(added.size(), start + 2 * CONTEXT); j++) {
        LineDiff words = of(words(removed.get(i)), words(added.get(j)));
        if (2 * (words.added() + words.removed()) < words.before.size() + words.after.size()) {
          for (Edit edit : words.edits) {
            mark(words.before, edit.from, edit.to);
            mark(words.after, edit.newFrom, edit.newTo);
          }
          removed.set(i, String.join("", words.before));
          added.set(j, String.join("", words.after));
          next = j + 1;
          break;
        }
      }
    }
  }

  private static List<String> words(String line) {
    return new ArrayList<>(WORD.matcher(line).results().map(word -> word.group()).toList());
  }

  private static void mark(List<String> words, int from, int to) {
    if (from < to) {
      words.set(from, "\033[7m" + words.get(from));
      words.set(to - 1, words.get(to - 1) + "\033[27m");
    }
  }

  private static String range(int from, int to) {
    return to - from == 1 ? String.valueOf(to) : (from == to ? from : from + 1) + "," + (to - from);
  }

  private static void lines(
      StringBuilder out, char sign, List<String> lines, @Nullable String colour) {
    for (String line : lines) {
      out.append(colour == null ? "" : "\033[" + colour + "m").append(sign).append(line);
      out.append(colour == null ? "\n" : "\033[0m\n");
    }
  }
}
