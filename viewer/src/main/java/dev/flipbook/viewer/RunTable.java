package dev.flipbook.viewer;

import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.dump.read.internal.build.BuildComparison;
import dev.flipbook.dump.read.internal.build.RunPair;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one page of all the runs in a directory, or in two, which opens on a table of them. Each
 * run is opened by the caller's function, such as {@code Run::open}, and closed again. One that
 * can't be read is a row that says why. {@code run-table.js} reads what this writes.
 *
 * <p>The table lists every run. The page holds the runs themselves until they fill 50 MB: first
 * those that failed, and then those that differ.
 */
public final class RunTable {
  private static final int MOST_BYTES = 50_000_000;

  private final Function<Path, Run> opener;
  private final SourceFiles sources;
  private final List<Row> rows = new ArrayList<>();

  private record Row(
      Map<String, @Nullable Object> facts, @Nullable Path first, @Nullable Path second) {}

  private RunTable(Function<Path, Run> opener, SourceFiles sources) {
    this.opener = opener;
    this.sources = sources;
  }

  /** Returns the page of a directory of runs. */
  public static String toHtml(Path directory, Function<Path, Run> opener, SourceFiles sources) {
    return toHtml(directory, opener, sources, MOST_BYTES);
  }

  static String toHtml(
      Path directory, Function<Path, Run> opener, SourceFiles sources, int mostBytes) {
    RunTable table = new RunTable(opener, sources);
    new TreeMap<>(BuildComparison.byName(directory))
        .forEach((name, run) -> table.add(Json.object("name", name), run, null));
    return table.finish(List.of(directory), mostBytes);
  }

  /**
   * Returns the page of two directories, whose runs are paired by name and compared with renames
   * ignored. The function is called from several threads.
   */
  public static String toHtml(
      Path first, Path second, Function<Path, Run> opener, SourceFiles sources) {
    RunTable table = new RunTable(opener, sources);
    for (RunPair pair :
        BuildComparison.of(first, second, opener.andThen(Run::ignoringRenames), status -> {})
            .runs()) {
      table.add(
          Json.object(
              "name", pair.name(),
              "differ", pair.differ(),
              "pass", pair.pass(),
              "differedBefore", pair.differedBefore(),
              "note", pair.note(),
              "functions", pair.functions().stream().map(RunPair.Function::name).toList(),
              "growth", pair.growth()),
          pair.first(),
          pair.second());
    }
    return table.finish(List.of(first, second), MOST_BYTES);
  }

  private void add(
      Map<String, @Nullable Object> facts, @Nullable Path first, @Nullable Path second) {
    Row row = new Row(facts, first, second);
    rows.add(row);
    facts.put("runs", List.of());
    open(
        row,
        (a, b) -> {
          facts.put(
              "runs", Stream.of(a, b).map(run -> run == null ? null : describe(run)).toList());
          facts.put(
              "failed", Stream.of(a, b).anyMatch(run -> run != null && !outcome(run).isEmpty()));
        });
  }

  private void open(Row row, BiConsumer<@Nullable Run, @Nullable Run> reader) {
    try (Run a = row.first == null ? null : opener.apply(row.first);
        Run b = row.second == null ? null : opener.apply(row.second)) {
      reader.accept(a, b);
    } catch (InputException e) {
      row.facts.put("fault", e.getMessage());
    }
  }

  private String finish(List<Path> directories, int mostBytes) {
    // The sort is stable, and the comparison has put the runs that differ first.
    rows.sort(Comparator.comparing(row -> Boolean.FALSE.equals(row.facts.get("failed"))));
    StringBuilder data = new StringBuilder();
    for (int i = 0; i < rows.size() && data.length() < mostBytes; i++) {
      Row row = rows.get(i);
      String prefix = i + "-";
      open(
          row,
          (a, b) -> {
            data.append(
                Viewer.data(
                    prefix, requireNonNull(a != null ? a : b), a == null ? null : b, sources));
            row.facts.put("held", true);
          });
    }
    Packed table = new Packed();
    table.line(
        Json.write(
            Json.object("titles", directories, "rows", rows.stream().map(Row::facts).toList())));
    return Viewer.page(data.append(Viewer.element("runs", table.finish())).toString());
  }

  private static String outcome(Run run) {
    return run.isUnfinished() ? "unfinished" : run.hasFailed() ? "failed" : "";
  }

  private static Map<String, @Nullable Object> describe(Run run) {
    List<RunStep> steps = run.steps().stream().filter(step -> step.number() >= 0).toList();
    return Json.object(
        "steps", steps.size(),
        "nanos", steps.stream().mapToLong(step -> step.selfNanos().orElse(0)).sum(),
        "outcome", outcome(run));
  }
}
