package dev.flipbook.dump.read.internal.format.tools;

import dev.flipbook.dump.read.format.DumpHeader;
import dev.flipbook.dump.read.format.LogFormat;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Spark's {@code planChangeLog}, which prints a rule's input and output side by side. A row starts
 * with {@code !} if its two halves differ, and spaces follow the longest left half.
 */
public final class SparkLog implements LogFormat {
  private static final Pattern RULE =
      Pattern.compile("=== Applying Rule (?:[\\w.]*\\.)?(.+?) ===\\s*$");
  private static final Pattern SUMMARY =
      Pattern.compile("=== (?:Result of Batch .*|Metrics of Executed Rules) ===\\s*$");
  private static final String GAP = "  ";

  @Override
  public String name() {
    return "Spark's planChangeLog";
  }

  @Override
  public Optional<DumpHeader> header(String line) {
    Matcher rule = line.contains("=== ") ? RULE.matcher(line) : null;
    if (rule != null && rule.find()) {
      return Optional.of(DumpHeader.both(rule.group(1)));
    }
    // The logger's own line, with its time and level, comes before each message.
    return line.contains("PlanChangeLogger") || (rule != null && SUMMARY.matcher(line).find())
        ? Optional.of(DumpHeader.other())
        : Optional.empty();
  }

  @Override
  public List<String> side(List<String> dump, boolean before) {
    List<String> rows =
        dump.stream().takeWhile(row -> !row.isBlank() && " !".indexOf(row.charAt(0)) >= 0).toList();
    String top = rows.isEmpty() ? "" : rows.get(0);
    // A plan's own text may hold two spaces, and so the widest gap is the likeliest.
    return IntStream.range(1 + GAP.length(), top.length())
        .boxed()
        .filter(
            column ->
                top.charAt(column) != ' ' && rows.stream().allMatch(row -> partsAt(row, column)))
        .max(Comparator.comparing(column -> top.startsWith(" " + GAP, column - 1 - GAP.length())))
        .map(
            column ->
                rows.stream()
                    .map(row -> half(row, column, before))
                    .filter(half -> !half.isEmpty())
                    .toList())
        .orElse(List.of());
  }

  private static boolean partsAt(String row, int column) {
    return cut(row, column - GAP.length(), column).isEmpty()
        && (row.startsWith("!") || half(row, column, true).equals(half(row, column, false)));
  }

  private static String half(String row, int column, boolean left) {
    return left ? cut(row, 1, column) : cut(row, column, row.length());
  }

  private static String cut(String row, int from, int to) {
    return row.substring(
            Math.min(from, row.length()),
            Math.max(Math.min(from, row.length()), Math.min(to, row.length())))
        .stripTrailing();
  }

  @Override
  public List<String> renamable() {
    return List.of("#(?<defines>\\d++)");
  }

  /** The lines that draw the tree. */
  @Override
  public List<String> decoration() {
    return List.of("^[ :+-]++");
  }
}
