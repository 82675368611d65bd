package dev.flipbook.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
  private final Words words;
  private final int context;

  /** A stretch of a line. Two words are the same if their meanings are. */
  public record Word(int from, int to, String meaning) {}

  /** The stretches in which a line differs from the one that took its place. */
  public record Marks(List<Word> old, List<Word> now) {}

  /** Cuts a line of the first text, or of the second, into the words that may be marked. */
  public interface Words {
    List<Word> of(boolean isOld, int line);
  }

  /** Lines {@code [from, to)} of the first text became {@code [newFrom, newTo)} of the second. */
  public record Edit(int from, int to, int newFrom, int newTo) {}

  /** Takes edits that are known. Outside them the texts may differ in what does not count. */
  public LineDiff(List<String> before, List<String> after, List<Edit> edits) {
    this(before, after, edits, (isOld, line) -> words((isOld ? before : after).get(line)));
  }

  /** Like {@link #LineDiff(List, List, List)}, for texts in which two words may mean the same. */
  public LineDiff(List<String> before, List<String> after, List<Edit> edits, Words words) {
    this(before, after, edits, words, CONTEXT);
  }

  private LineDiff(
      List<String> before, List<String> after, List<Edit> edits, Words words, int context) {
    this.context = context;
    this.before = before;
    this.after = after;
    this.edits = edits;
    this.words = words;
  }

  /** Returns this with no unchanged lines around its edits. */
  public LineDiff withoutContext() {
    return new LineDiff(before, after, edits, words, 0);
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
    return unified(beforeLabel, afterLabel, colour, edit -> "");
  }

  /** Also ends each hunk's header with what a function says of the hunk's first edit. */
  public String unified(
      String beforeLabel, String afterLabel, boolean colour, Function<Edit, String> heading) {
    if (edits.isEmpty()) {
      return "";
    }
    String labels = "--- " + beforeLabel + "\n+++ " + afterLabel + "\n";
    StringBuilder out = new StringBuilder(colour ? Labels.visible(labels) : labels);
    int first = 0;
    for (int i = 1; i <= edits.size(); i++) {
      if (i == edits.size() || edits.get(i).newFrom - edits.get(i - 1).newTo > 2 * context) {
        hunk(out, edits.subList(first, i), colour, heading.apply(edits.get(first)));
        first = i;
      }
    }
    return out.toString();
  }

  private void hunk(StringBuilder out, List<Edit> hunk, boolean colour, String heading) {
    Edit first = hunk.get(0);
    int start = Math.max(0, first.newFrom - context);
    int end = Math.min(after.size(), hunk.get(hunk.size() - 1).newTo + context);
    int oldStart = Math.max(0, first.from - (first.newFrom - start));
    int oldEnd = oldStart + end - start;
    for (Edit edit : hunk) {
      oldEnd += (edit.to - edit.from) - (edit.newTo - edit.newFrom);
    }
    String header =
        "@ -"
            + range(oldStart, oldEnd)
            + " +"
            + range(start, end)
            + " @@"
            + (heading.isEmpty() ? "" : " " + Labels.oneLine(heading));
    lines(out, '@', List.of(header), colour ? "36" : null);
    int position = start;
    for (Edit edit : hunk) {
      List<String> removed = shown(before.subList(edit.from, edit.to), colour);
      List<String> added = shown(after.subList(edit.newFrom, edit.newTo), colour);
      if (colour) {
        removed = new ArrayList<>(removed);
        added = new ArrayList<>(added);
        markWords(edit, removed, added);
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
  private void markWords(Edit edit, List<String> removed, List<String> added) {
    int next = 0;
    for (int i = 0; i < removed.size(); i++) {
      boolean isLong = removed.get(i).length() >= LONG_LINE;
      int start = removed.size() == added.size() ? Math.max(i, next) : next;
      for (int j = start; isLong && j < Math.min(added.size(), start + 2 * CONTEXT); j++) {
        Marks marks = marks(words.of(true, edit.from + i), words.of(false, edit.newFrom + j));
        if (marks != null) {
          removed.set(i, marked(before.get(edit.from + i), marks.old));
          added.set(j, marked(after.get(edit.newFrom + j), marks.now));
          next = j + 1;
          break;
        }
      }
    }
  }

  /**
   * Returns the stretches in which two lines differ, or null if they share under half their words.
   */
  public static @Nullable Marks marks(List<Word> old, List<Word> now) {
    LineDiff diff =
        of(old.stream().map(Word::meaning).toList(), now.stream().map(Word::meaning).toList());
    if (2 * (diff.added() + diff.removed()) >= old.size() + now.size()) {
      return null;
    }
    Marks marks = new Marks(new ArrayList<>(), new ArrayList<>());
    for (Edit edit : diff.edits) {
      addStretch(old.subList(edit.from, edit.to), marks.old);
      addStretch(now.subList(edit.newFrom, edit.newTo), marks.now);
    }
    return marks;
  }

  private static void addStretch(List<Word> words, List<Word> stretches) {
    if (!words.isEmpty()) {
      stretches.add(new Word(words.get(0).from, words.get(words.size() - 1).to, ""));
    }
  }

  /** Cuts a text into words, runs of spaces, and single other characters. */
  public static List<Word> words(String line) {
    return WORD.matcher(line)
        .results()
        .map(word -> new Word(word.start(), word.end(), word.group()))
        .toList();
  }

  private static String marked(String line, List<Word> stretches) {
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (Word stretch : stretches) {
      out.append(Labels.visible(line.substring(done, stretch.from))).append("\033[7m");
      out.append(Labels.visible(line.substring(stretch.from, stretch.to))).append("\033[27m");
      done = stretch.to;
    }
    return out.append(Labels.visible(line.substring(done))).toString();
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
