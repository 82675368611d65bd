package dev.flipbook.cli;

import dev.flipbook.dump.read.Change;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.Json;
import dev.flipbook.text.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Show what a step did, or the difference between the IR after two steps.",
    footer = "%nExamples:%n  flipbook diff pass_ir inline%n  flipbook diff pass_ir 3 12")
final class DiffCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "RUN", description = RunReading.RUN)
  private Path path;

  @Parameters(index = "1", paramLabel = "STEP", description = RunReading.STEP)
  private String selector;

  @Parameters(index = "2", arity = "0..1", paramLabel = "OTHER", description = "A second step.")
  private @Nullable String other;

  @Mixin private IgnorePatterns ignored;
  @Mixin private IgnoreRenames renames;
  @Mixin private RunReading reading;

  @Option(names = "--json", description = "Write an object with the counts and the diff.")
  private boolean json;

  @Override
  public Integer call() {
    try (RunReading session = reading) {
      Run run = ignored.apply(renames.apply(session.open(path)));
      List<RunStep> steps =
          Stream.of(selector, other)
              .filter(Objects::nonNull)
              .map(each -> RunReading.step(run, each))
              .toList();
      RunStep first = steps.get(0);
      RunStep last = steps.get(steps.size() - 1);
      boolean one = steps.size() == 1;
      Change change =
          (one ? run.change(last) : run.between(first, last))
              .orElseThrow(() -> missing(run, steps));
      String diff =
          change.unified(
              (one ? "before " : "after ") + first,
              "after " + last,
              !json && Terminal.OUT.hasColour());
      if (json) {
        Map<String, @Nullable Object> report = RunReading.json(last);
        report.put("note", one ? last.note().or(() -> run.blindSpot(last)).orElse(null) : null);
        report.put("from", one ? null : RunReading.json(first));
        report.putAll(
            Json.object("added", change.added(), "removed", change.removed(), "diff", diff));
        System.out.println(Json.write(report));
      } else if (diff.isEmpty()) {
        System.err.println(
            one
                ? last
                    + last.skipReason()
                        .map(why -> " was skipped: " + why)
                        .orElse(
                            run.changed(last).isEmpty()
                                ? " changed nothing that the run shows"
                                    + run.blindSpot(last).map(why -> ": " + why).orElse("")
                                : " changed nothing")
                : "no difference");
      } else {
        last.note().filter(note -> one).ifPresent(note -> System.err.println("note: " + note));
        Terminal.OUT.printColoured(diff);
        IgnoreRenames.offerFor(change);
      }
    }
    return 0;
  }

  private static FlipbookException missing(Run run, List<RunStep> steps) {
    return steps.stream()
        .filter(step -> run.textAfter(step).isEmpty())
        .findFirst()
        .map(step -> RunReading.noIr(step, "after"))
        .orElseGet(
            () ->
                steps.size() == 1
                    ? RunReading.noIr(steps.get(0), "before")
                    : new FlipbookException(
                        "the run does not show all that changed between "
                            + steps.get(0)
                            + " and "
                            + steps.get(1)
                            + ": some step's IR was not dumped, or only a part of it, such as a loop"));
  }
}
