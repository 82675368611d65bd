package dev.flipbook.cli;

import dev.flipbook.dump.read.internal.build.BuildComparison;
import dev.flipbook.dump.read.internal.build.PassChange;
import dev.flipbook.dump.read.internal.build.RunPair;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import dev.flipbook.text.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code compare} prints about two builds, for a terminal or for a pull request. */
record BuildReport(BuildComparison builds, boolean markdown) {
  private static final int MOST_ROWS = 10;

  private record Grown(RunPair run, RunPair.Function function) {}

  String text() {
    List<RunPair> differing = builds.runs().stream().filter(RunPair::differs).toList();
    long untold = builds.runs().stream().filter(run -> run.differ() == null).count();
    int functions = differing.stream().mapToInt(run -> run.functions().size()).sum();
    StringBuilder out = new StringBuilder();
    out.append(
        differing.isEmpty() && untold == 0
            ? "no difference in "
                + builds.runs().size()
                + (builds.runs().size() == 1 ? " run" : " runs")
            : differing.size()
                + " of "
                + builds.runs().size()
                + " runs differ, in "
                + functions
                + (functions == 1 ? " function" : " functions"));
    out.append(untold == 0 ? "\n" : "; of " + untold + " it can't be told\n");
    table(
        out,
        "Passes",
        "lrrrr",
        List.of("pass", "runs that part here", "functions", "lines", "time"),
        builds.passes().stream()
            .filter(PassChange::matters)
            .map(
                pass ->
                    List.of(
                        code(pass.pass()),
                        "" + pass.runs(),
                        "" + pass.functions(),
                        signed(pass.lines()),
                        time(pass)))
            .toList());
    table(
        out,
        "Functions, the largest growth first",
        "lrll",
        List.of("function", "lines", "parts at", "to see it"),
        differing.stream()
            .flatMap(run -> run.functions().stream().map(function -> new Grown(run, function)))
            .sorted(Comparator.comparingInt(grown -> -grown.function.growth()))
            .map(
                grown ->
                    List.of(
                        code(grown.function.name()),
                        signed(grown.function.growth()),
                        partsAt(grown.function.pass(), grown.function.differedBefore()),
                        code(command(grown.run, grown.function.name()))))
            .toList());
    table(
        out,
        "Runs",
        "lll",
        List.of("run", "parts at", "note"),
        builds.runs().stream()
            .filter(run -> !Boolean.FALSE.equals(run.differ()) || !run.note().isEmpty())
            .map(
                run ->
                    List.of(
                        code(run.name()),
                        run.differs() && run.first() != null && run.second() != null
                            ? partsAt(run.pass(), run.differedBefore())
                            : "",
                        code(run.note())))
            .toList());
    if (differing.stream().anyMatch(RunPair::sameInput)) {
      String passes =
          differing.stream()
              .filter(RunPair::sameInput)
              .map(RunPair::pass)
              .distinct()
              .limit(3)
              .map(pass -> partsAt(pass, false))
              .collect(Collectors.joining(", "));
      out.append("\nGiven the same IR, ")
          .append(passes)
          .append(
              " left different IR. If the builds had the same compiler and options, that is not deterministic.\n");
    }
    if (builds.passes().stream().allMatch(pass -> pass.withinNoise() == null)) {
      out.append("\nThe runs hold no times.\n");
    } else if (builds.passes().stream()
        .noneMatch(pass -> Boolean.FALSE.equals(pass.withinNoise()))) {
      out.append("\nEvery difference in time is within the noise.\n");
    }
    return out.toString();
  }

  private String partsAt(@Nullable String pass, boolean differedBefore) {
    return pass == null ? "its input" : code(pass) + (differedBefore ? " (differed before)" : "");
  }

  private static String signed(long count) {
    return (count > 0 ? "+" : "") + count;
  }

  private static String time(PassChange pass) {
    Boolean noise = pass.withinNoise();
    return noise == null
        ? ""
        : String.format(Locale.ROOT, "%+.1f ms", pass.nanos() / 1e6) + (noise ? " (noise)" : "");
  }

  private static String command(RunPair run, @Nullable String unit) {
    return "flipbook compare "
        + Labels.forShell(String.valueOf(run.first()))
        + " "
        + Labels.forShell(String.valueOf(run.second()))
        + (unit == null ? "" : " --unit " + Labels.forShell(unit));
  }

  /** In Markdown, a user's text stands between more backticks than it holds. */
  private String code(String text) {
    String line = Labels.oneLine(text);
    if (!markdown || line.isEmpty()) {
      return line;
    }
    String fence = "`";
    while (line.contains(fence)) {
      fence += "`";
    }
    String space = fence.length() > 1 ? " " : "";
    return fence + space + line.replace("|", "\\|") + space + fence;
  }

  private void table(
      StringBuilder out,
      String title,
      String alignment,
      List<String> heading,
      List<List<String>> rows) {
    if (rows.isEmpty()) {
      return;
    }
    List<List<String>> shown = rows.subList(0, Math.min(MOST_ROWS, rows.size()));
    if (markdown) {
      out.append("\n### ")
          .append(title)
          .append("\n\n| ")
          .append(String.join(" | ", heading))
          .append(" |\n|");
      alignment.chars().forEach(side -> out.append(side == 'r' ? "--:|" : "---|"));
      shown.forEach(row -> out.append("\n| ").append(String.join(" | ", row)).append(" |"));
      out.append('\n');
    } else {
      Table table = new Table(alignment).row(heading.toArray());
      shown.forEach(row -> table.row(row.toArray()));
      out.append('\n').append(title).append(":\n").append(table);
    }
    if (rows.size() > shown.size()) {
      out.append(markdown ? "\n" : "")
          .append("and ")
          .append(rows.size() - shown.size())
          .append(" more; --json has all\n");
    }
  }

  Map<String, @Nullable Object> json() {
    boolean untold =
        !builds.differ() && builds.runs().stream().anyMatch(run -> run.differ() == null);
    return Json.object(
        "differ", untold ? null : builds.differ(),
        "runs", builds.runs().stream().map(BuildReport::json).toList(),
        "passes", builds.passes().stream().map(BuildReport::json).toList());
  }

  private static Map<String, @Nullable Object> json(RunPair run) {
    boolean both = run.first() != null && run.second() != null;
    return Json.object(
        "name",
        run.name(),
        "differ",
        run.differ(),
        "pass",
        run.pass(),
        "differed_before",
        run.differedBefore(),
        "same_input",
        run.sameInput(),
        "first",
        run.first(),
        "second",
        run.second(),
        "note",
        run.note().isEmpty() ? null : run.note(),
        "command",
        both ? command(run, null) : null,
        "functions",
        run.functions().stream()
            .map(
                function ->
                    Json.object(
                        "unit",
                        function.name(),
                        "pass",
                        function.pass(),
                        "differed_before",
                        function.differedBefore(),
                        "first_lines",
                        function.firstLines(),
                        "second_lines",
                        function.secondLines()))
            .toList());
  }

  private static Map<String, @Nullable Object> json(PassChange pass) {
    boolean timed = pass.withinNoise() != null;
    return Json.object(
        "pass", pass.pass(),
        "runs", pass.runs(),
        "functions", pass.functions(),
        "lines", pass.lines(),
        "first_ns", timed ? pass.firstNanos() : null,
        "second_ns", timed ? pass.secondNanos() : null,
        "within_noise", pass.withinNoise());
  }
}
