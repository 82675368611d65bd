package dev.flipbook.cli;

import dev.flipbook.dump.read.Change;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import dev.flipbook.text.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "List the steps of a run, with their times and what each changed; or the runs in a directory.",
    footer = "%nExample:%n  flipbook log pass_ir --changed")
final class LogCommand implements Callable<Integer> {
  /** One long name must not push every other row off the screen. */
  private static final int WIDEST_COLUMN = 40;

  @Parameters(paramLabel = "RUN", description = RunReading.RUN)
  private Path path;

  @Option(names = "--changed", description = "Only the steps that changed the IR or failed.")
  private boolean onlyChanged;

  @Option(
      names = "--summary",
      description = "A row for each pass that changed the IR, on one screen.")
  private boolean summary;

  @Mixin private IgnorePatterns ignored;
  @Mixin private IgnoreRenames renames;
  @Mixin private OnlySource source;
  @Mixin private RunReading reading;

  @Option(names = "--json", description = "Write an array with an object per step.")
  private boolean json;

  private record Row(
      RunStep step,
      Optional<Boolean> changed,
      Optional<Change> change,
      Optional<String> blindSpot,
      OptionalInt lost) {}

  @Override
  public Integer call() {
    List<Path> runs = Run.runsIn(path);
    if (!runs.isEmpty()) {
      RunList.print(path, runs, json);
      return 0;
    }
    try (RunReading session = reading) {
      Run run = source.apply(ignored.apply(renames.apply(session.open(path))));
      if (summary && json) {
        throw new InputException("--summary has no JSON; --json alone has every step");
      }
      if (summary) {
        System.out.print(RunSummary.of(run, path));
        return 0;
      }
      Stream<Row> rows =
          run.steps().stream()
              .takeWhile(step -> StandardOutput.INSTANCE.isOpen())
              .map(step -> row(run, step))
              .filter(
                  row ->
                      !source.isGiven() || row.change.filter(lines -> !lines.isEmpty()).isPresent())
              .filter(
                  row ->
                      !onlyChanged
                          || row.changed.orElse(row.change.isPresent())
                          || row.step.failure().isPresent());
      if (json) {
        RunReading.printArray(rows.map(row -> json(run, row)));
      } else {
        List<Row> touching = source.isGiven() ? rows.toList() : null;
        print(
            touching == null ? run.steps() : touching.stream().map(Row::step).toList(),
            run.unfinishedSteps(),
            touching == null ? rows : touching.stream());
        if (touching != null && touching.isEmpty()) {
          source.noteNothing("no step is seen to change the IR of");
        }
      }
    }
    return 0;
  }

  private static Row row(Run run, RunStep step) {
    Optional<Boolean> changed = run.changed(step);
    Optional<Change> change = changed.orElse(true) ? run.change(step) : Optional.empty();
    return new Row(
        step,
        changed,
        change.filter(lines -> changed.isPresent() || !lines.isEmpty()),
        changed.isEmpty() ? run.blindSpot(step) : Optional.empty(),
        run.lostLocations(step));
  }

  /** Prints row by row: a log can have more steps than a table could hold. */
  private static void print(List<RunStep> ended, List<RunStep> unfinished, Stream<Row> rows) {
    List<RunStep> steps =
        unfinished.isEmpty() ? ended : Stream.concat(ended.stream(), unfinished.stream()).toList();
    int[] widths = {
      width(steps, "step", LogCommand::number),
      -width(steps, "pass", LogCommand::pass),
      -width(steps, "unit", RunStep::unit),
      width(steps, "time", LogCommand::time)
    };
    print(widths, "step", "pass", "unit", "time", "lines");
    Set<String> blindSpots = new TreeSet<>();
    rows.forEachOrdered(
        row -> {
          print(
              widths,
              number(row.step),
              pass(row.step),
              row.step.unit(),
              time(row.step),
              outcome(row));
          row.blindSpot.ifPresent(blindSpots::add);
        });
    unfinished.forEach(
        step -> print(widths, number(step), pass(step), step.unit(), "", "did not end"));
    System.out.flush();
    blindSpots.forEach(
        why -> System.err.println("note: 'unchanged?' means that no line differs, but " + why));
  }

  /** A negative width aligns left, and 0 leaves the column out. */
  private static void print(int[] widths, String... cells) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      if (widths[i] != 0) {
        String padding = Table.padding(cells[i], Math.abs(widths[i]));
        line.append(widths[i] < 0 ? cells[i] + padding : padding + cells[i]).append("  ");
      }
    }
    System.out.println(Labels.oneLine(line + cells[widths.length]));
  }

  private static int width(List<RunStep> steps, String heading, Function<RunStep, String> cell) {
    int widest = steps.stream().mapToInt(step -> Table.width(cell.apply(step))).max().orElse(0);
    return widest == 0 ? 0 : Math.min(WIDEST_COLUMN, Math.max(heading.length(), widest));
  }

  private static String number(RunStep step) {
    return step.number() < 0 ? "-" : step.label().substring(0, step.label().indexOf('_'));
  }

  private static String pass(RunStep step) {
    return (step.parent().isPresent() ? "  " : "")
        + shortened(step.name())
        + (step.occurrence() > 1 ? "#" + step.occurrence() : "");
  }

  /**
   * Fused phases and C++ templates make names of hundreds of characters. The JSON has them whole.
   */
  static String shortened(String name) {
    int kept = WIDEST_COLUMN - "...#99".length();
    return name.codePointCount(0, name.length()) <= WIDEST_COLUMN
        ? name
        : name.substring(0, name.offsetByCodePoints(0, kept)) + "...";
  }

  private static String time(RunStep step) {
    return step.totalNanos().isEmpty() ? "" : step.totalNanos().getAsLong() / 1000 + "us";
  }

  private static String outcome(Row row) {
    RunStep step = row.step;
    if (step.skipReason().isPresent()) {
      return "skipped: " + step.skipReason().get();
    }
    StringJoiner outcome = new StringJoiner("  ");
    if (row.change.isPresent()) {
      outcome.add(
          "+"
              + row.change.get().added()
              + " -"
              + row.change.get().removed()
              + (row.changed.isEmpty() ? "?" : ""));
    } else if (row.changed.isPresent() || step.failure().isEmpty()) {
      outcome.add(
          row.changed
              .map(changed -> changed ? "changed" : "unchanged")
              .orElse(row.blindSpot.isPresent() ? "unchanged?" : "unknown"));
    }
    step.failure()
        .ifPresent(
            cause ->
                outcome.add(
                    (step.isRejected() ? "rejected: " : "failed: ")
                        + cause.lines().findFirst().orElse("")));
    if (row.lost.orElse(0) > 0) {
      outcome.add(
          row.lost.getAsInt() + (row.lost.getAsInt() == 1 ? " location lost" : " locations lost"));
    }
    step.note().ifPresent(note -> outcome.add("(" + note + ")"));
    return outcome.toString();
  }

  private static Map<String, @Nullable Object> json(Run run, Row row) {
    RunStep step = row.step;
    Integer none = row.changed.orElse(true) ? null : Integer.valueOf(0);
    Map<String, @Nullable Object> entry = RunReading.json(step);
    entry.putAll(
        Json.object(
            "changed",
            row.changed.orElse(null),
            "flow_changed",
            run.flowChanged(step).orElse(null),
            "added",
            row.change.map(Change::added).orElse(none),
            "removed",
            row.change.map(Change::removed).orElse(none),
            "locations_lost",
            row.lost.isPresent() ? row.lost.getAsInt() : null,
            "total_ns",
            boxed(step.totalNanos()),
            "self_ns",
            boxed(step.selfNanos()),
            "parent",
            boxed(step.parent()),
            "groups",
            step.groups(),
            "title",
            step.title().orElse(null),
            "skipped",
            step.skipReason().orElse(null),
            "failed",
            step.failure().orElse(null),
            "rejected",
            step.isRejected(),
            "options",
            step.options(),
            "note",
            step.note().or(row::blindSpot).orElse(null),
            "statistics",
            step.statistics(),
            "remarks",
            step.remarks().stream().map(Remarks::json).toList()));
    return entry;
  }

  private static @Nullable Long boxed(OptionalLong value) {
    return value.isPresent() ? value.getAsLong() : null;
  }
}
