package dev.flipbook.cli;

import dev.flipbook.dump.read.BlamedLine;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.dump.read.ValueEvent;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import dev.flipbook.text.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Print each line of the IR with the step that last really changed it.",
    footer =
        "%nExamples:%n  flipbook blame pass_ir --unit sum%n  flipbook blame log LoopVectorizePass@sum --value %%12")
final class BlameCommand implements Callable<Integer> {
  private static final String DOUBT =
      "note: a ? marks a line that changed where the run does not show each step's work, or that can't be told from another";
  private static final int WIDEST_STEP = 40;

  @Parameters(index = "0", paramLabel = "RUN", description = RunReading.RUN)
  private Path path;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "STEP",
      description = RunReading.STEP + " Default: the end of the run.")
  private @Nullable String selector;

  @Option(
      names = "--value",
      paramLabel = "NAME",
      description = "Print the history of the value that has this name after the step.")
  private @Nullable String value;

  @Mixin private OnlySource source;

  @Option(names = "--locations", description = "Print each line's place in the source beside it.")
  private boolean located;

  @Mixin private RunReading reading;

  @Option(names = "--json", description = "Write an array with an object per line.")
  private boolean json;

  @Override
  public Integer call() {
    try (RunReading session = reading) {
      Run run = session.open(path);
      RunStep step = selector == null ? null : RunReading.step(run, selector);
      if (step != null && run.textAfter(step).isEmpty()) {
        throw RunReading.noIr(step, "after");
      }
      if (value != null) {
        print(step != null ? run.history(step, value) : run.history(value));
        return 0;
      }
      List<BlamedLine> lines =
          step == null ? source.apply(run).blame() : source.apply(run, step).blame(step);
      session.clearProgress();
      if (located
          && !lines.isEmpty()
          && lines.stream().allMatch(line -> line.location().isEmpty())) {
        run.steps().stream()
            .flatMap(each -> run.missingLocations(each).stream())
            .findFirst()
            .ifPresent(
                option -> System.err.println("note: the IR has no source locations; " + option));
      }
      if (json) {
        RunReading.printArray(lines.stream().map(BlameCommand::json));
      } else {
        printLines(lines);
      }
    }
    return 0;
  }

  private void printLines(List<BlamedLine> lines) {
    Function<BlamedLine, String> place =
        line ->
            located
                ? line.location().map(known -> "  " + Labels.oneLine(known.withCalls())).orElse("")
                : "";
    int placeWidth =
        Math.min(WIDEST_STEP, lines.stream().map(place).mapToInt(Table::width).max().orElse(0));
    int width =
        Math.min(
            WIDEST_STEP,
            lines.stream().mapToInt(line -> Table.width(origin(line))).max().orElse(0));
    for (BlamedLine line : lines) {
      String origin = line.line().isBlank() ? "" : origin(line);
      System.out.println(
          (origin
                  + Table.padding(origin, width)
                  + place.apply(line)
                  + Table.padding(place.apply(line), placeWidth)
                  + " | "
                  + line.line())
              .stripTrailing());
    }
    System.out.flush();
    if (lines.isEmpty() && source.isGiven()) {
      source.noteNothing("no line of this IR comes from");
    } else if (lines.isEmpty()) {
      System.err.println("note: the run holds no IR");
    } else if (!lines.stream().allMatch(BlamedLine::isCertain)) {
      System.err.println(DOUBT);
    }
  }

  private static String origin(BlamedLine line) {
    return origin(line.step(), line.isCertain());
  }

  private static String origin(Optional<RunStep> step, boolean certain) {
    return Labels.oneLine(step.map(RunStep::label).orElse(certain ? "input" : ""))
        + (certain ? "" : "?");
  }

  private void print(List<ValueEvent> events) {
    reading.clearProgress();
    if (json) {
      RunReading.printArray(
          events.stream()
              .map(
                  event ->
                      json(
                          event.line(),
                          event.step(),
                          "event",
                          kind(event),
                          "certain",
                          event.isCertain())));
      return;
    }
    Table table = new Table("lll");
    for (ValueEvent event : events) {
      table.row(origin(event.step(), event.isCertain()), kind(event)).endWith(event.line().strip());
    }
    System.out.print(table);
    if (!events.stream().allMatch(ValueEvent::isCertain)) {
      System.err.println(DOUBT);
    }
  }

  private static String kind(ValueEvent event) {
    return event.kind().name().toLowerCase(Locale.ROOT);
  }

  private static Map<String, @Nullable Object> json(BlamedLine line) {
    Map<String, @Nullable Object> entry =
        json(line.line(), line.step(), "unit", line.unit(), "certain", line.isCertain());
    entry.put("location", line.location().map(String::valueOf).orElse(null));
    entry.put(
        "inlined_at",
        line.location().stream()
            .flatMap(own -> own.chain().stream().skip(1))
            .map(String::valueOf)
            .toList());
    return entry;
  }

  private static Map<String, @Nullable Object> json(
      String line, Optional<RunStep> step, Object... more) {
    Map<String, @Nullable Object> entry =
        Json.object(
            "line",
            line,
            "step",
            step.map(RunStep::number).orElse(null),
            "pass",
            step.map(RunStep::name).orElse(null));
    entry.putAll(Json.object(more));
    return entry;
  }
}
