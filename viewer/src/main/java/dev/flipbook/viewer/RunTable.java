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
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one page of all the runs in a directory, or in two, which opens on a table of them. Each
 * run is opened by the caller's function, such as {@code Run::open}, and closed again. One that
 * can't be read is a row that says why. {@code run-table.js} reads what this writes.
 */
public final class RunTable {
  private final Function<Path, Run> opener;
  private final SourceFiles sources;
  private final List<Map<String, @Nullable Object>> rows = new ArrayList<>();
  private final StringBuilder data = new StringBuilder();

  private RunTable(Function<Path, Run> opener, SourceFiles sources) {
    this.opener = opener;
    this.sources = sources;
  }

  /** Returns the page of a directory of runs. */
  public static String toHtml(Path directory, Function<Path, Run> opener, SourceFiles sources) {
    RunTable table = new RunTable(opener, sources);
    new TreeMap<>(BuildComparison.byName(directory))
        .forEach((name, run) -> table.add(Json.object("name", name), run, null));
    return table.finish(List.of(directory));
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
              "note", pair.note(),
              "functions", pair.functions().stream().map(RunPair.Function::name).toList(),
              "growth", pair.growth()),
          pair.first(),
          pair.second());
    }
    return table.finish(List.of(first, second));
  }

  private void add(Map<String, @Nullable Object> row, @Nullable Path first, @Nullable Path second) {
    try (Run a = first == null ? null : opener.apply(first);
        Run b = second == null ? null : opener.apply(second)) {
      Run own = requireNonNull(a != null ? a : b);
      data.append(Viewer.data(rows.size() + "-", own, a == null ? null : b, sources));
      row.put("runs", Stream.of(a, b).map(run -> run == null ? null : describe(run)).toList());
    } catch (InputException e) {
      row.put("runs", List.of());
      row.put("fault", e.getMessage());
    }
    rows.add(row);
  }

  private String finish(List<Path> directories) {
    Packed table = new Packed();
    table.line(Json.write(Json.object("titles", directories, "rows", rows)));
    return Viewer.page(Viewer.element("runs", table.finish()) + data);
  }

  private static Map<String, @Nullable Object> describe(Run run) {
    List<RunStep> steps = run.steps().stream().filter(step -> step.number() >= 0).toList();
    return Json.object(
        "steps", steps.size(),
        "nanos", steps.stream().mapToLong(step -> step.selfNanos().orElse(0)).sum(),
        "outcome", run.isUnfinished() ? "unfinished" : run.hasFailed() ? "failed" : "");
  }
}
