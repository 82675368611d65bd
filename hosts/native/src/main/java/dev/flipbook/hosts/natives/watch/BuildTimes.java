package dev.flipbook.hosts.natives.watch;

import dev.flipbook.hosts.natives.compiler.Times;
import dev.flipbook.text.Durations;
import dev.flipbook.text.Json;
import dev.flipbook.text.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The times of all the compiles of a build, as one table of passes. */
final class BuildTimes {
  private static final int MOST_PASSES = 25;
  private static final int COSTLIEST = 10;

  private final Map<String, Long> passes = new HashMap<>();
  private final List<Row> files = new ArrayList<>();
  private final List<Row> functions = new ArrayList<>();

  private record Row(String name, String file, long nanos) {}

  synchronized void add(String file, long nanos, Times times) {
    files.add(new Row(file, "", nanos));
    times.passes().forEach((pass, own) -> passes.merge(pass, own, Long::sum));
    times.functions().forEach((function, own) -> functions.add(new Row(function, file, own)));
  }

  synchronized String render(UnaryOperator<String> sourceName) {
    long total = total();
    List<Row> all = sorted(passRows());
    List<Row> shown = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_PASSES)));
    if (all.size() > shown.size()) {
      List<Row> rest = all.subList(shown.size(), all.size());
      shown.add(
          new Row("(" + rest.size() + " more)", "", rest.stream().mapToLong(Row::nanos).sum()));
    }
    long outside = total - all.stream().mapToLong(Row::nanos).sum();
    if (outside > 0) {
      shown.add(new Row("(in no pass)", "", outside));
    }
    return files.size()
        + (files.size() == 1 ? " compile took " : " compiles took ")
        + Durations.format((double) total)
        + "\n"
        + table("Pass", shown, total)
        + table("Costliest files", costliest(files), total)
        + table(
            "Costliest functions",
            costliest(functions).stream()
                .map(row -> new Row(sourceName.apply(row.name), row.file, row.nanos))
                .toList(),
            total);
  }

  private static String table(String title, List<Row> rows, long total) {
    Table table = new Table("rrll").row("Time", "Share", title, "");
    for (Row row : rows) {
      table.row(
          Durations.format((double) row.nanos),
          String.format(Locale.ROOT, "%.1f%%", 100.0 * row.nanos / Math.max(1, total)),
          row.name,
          row.file);
    }
    return rows.isEmpty() ? "" : "\n" + table;
  }

  synchronized String toJson() {
    return Json.write(
            Json.object(
                "compiles", files.size(),
                "total_ns", total(),
                "passes",
                    sorted(passRows()).stream()
                        .map(row -> Json.object("pass", row.name, "total_ns", row.nanos))
                        .toList(),
                "files",
                    sorted(files).stream()
                        .map(row -> Json.object("file", row.name, "total_ns", row.nanos))
                        .toList(),
                "functions",
                    sorted(functions).stream()
                        .map(
                            row ->
                                Json.object(
                                    "function", row.name, "file", row.file, "total_ns", row.nanos))
                        .toList()))
        + "\n";
  }

  private long total() {
    return files.stream().mapToLong(Row::nanos).sum();
  }

  private List<Row> passRows() {
    return passes.entrySet().stream()
        .filter(pass -> pass.getValue() > 0)
        .map(pass -> new Row(pass.getKey(), "", pass.getValue()))
        .toList();
  }

  private static List<Row> costliest(List<Row> rows) {
    return sorted(rows).stream().limit(COSTLIEST).toList();
  }

  private static List<Row> sorted(List<Row> rows) {
    return rows.stream()
        .sorted(Comparator.comparingLong(Row::nanos).reversed().thenComparing(Row::name))
        .toList();
  }
}
