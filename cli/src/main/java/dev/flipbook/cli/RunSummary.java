package dev.flipbook.cli;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.text.Durations;
import dev.flipbook.text.Labels;
import dev.flipbook.text.Table;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One screen about a run: which passes changed the program, what they cost, and what to type next.
 */
final class RunSummary {
  private static final int MOST_ROWS = 15;

  private final Map<String, Row> rows = new LinkedHashMap<>();

  /** All the steps of one pass. */
  private static final class Row {
    int steps;
    int changed;
    int added;
    int removed;
    long nanos = -1;
  }

  private RunSummary() {}

  static String of(Run exact, Path path) {
    Run run = exact.ignoringRenames();
    RunSummary summary = new RunSummary();
    Set<Long> parents =
        run.steps().stream()
            .flatMap(step -> step.parent().stream().boxed())
            .collect(Collectors.toSet());
    run.steps().stream()
        .filter(step -> step.skipReason().isEmpty())
        .forEach(step -> summary.add(run, step, parents.contains(step.number())));
    return summary.table()
        + "\nNext: flipbook view "
        + Labels.oneLine(Labels.forShell(path.toString()))
        + " -o run.html\n";
  }

  private void add(Run run, RunStep step, boolean hasChildren) {
    Row row = rows.computeIfAbsent(step.name(), unused -> new Row());
    row.steps++;
    step.selfNanos().ifPresent(nanos -> row.nanos = Math.max(0, row.nanos) + nanos);
    if (!hasChildren && run.changed(step).orElse(false)) {
      row.changed++;
      run.change(step)
          .ifPresent(
              lines -> {
                row.added += lines.added();
                row.removed += lines.removed();
              });
    }
  }

  /**
   * Keeps the order of the pipeline. Of too many passes, it leaves out those that changed the
   * fewest lines.
   */
  private String table() {
    List<Row> changing = rows.values().stream().filter(row -> row.changed > 0).toList();
    List<Row> shown =
        changing.stream()
            .sorted(Comparator.comparingInt(row -> -row.added - row.removed))
            .limit(MOST_ROWS)
            .toList();
    boolean timed = rows.values().stream().anyMatch(row -> row.nanos >= 0);
    Table table = new Table("lrrr").row("pass", "changed the IR in", "lines", timed ? "time" : "");
    rows.forEach(
        (pass, row) -> {
          if (shown.contains(row)) {
            table.row(
                LogCommand.shortened(pass),
                row.changed + " of " + row.steps + " steps",
                "+" + row.added + " -" + row.removed,
                time(List.of(row)));
          }
        });
    rest(table, changing.stream().filter(row -> !shown.contains(row)).toList(), "some steps");
    rest(table, rows.values().stream().filter(row -> row.changed == 0).toList(), "no step seen");
    return table.toString();
  }

  private static void rest(Table table, List<Row> others, String change) {
    if (!others.isEmpty()) {
      table.row(
          others.size() + (others.size() == 1 ? " other pass" : " other passes"),
          change,
          "",
          time(others));
    }
  }

  private static String time(List<Row> passes) {
    return passes.stream().allMatch(row -> row.nanos < 0)
        ? ""
        : Durations.format((double) passes.stream().mapToLong(row -> Math.max(0, row.nanos)).sum());
  }
}
