package dev.flipbook.cli;

import dev.flipbook.dump.read.Change;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunRemark;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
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
  @Mixin private OnlySource source;

  @Option(names = "--locations", description = "End each line with its place in the source.")
  private boolean located;

  @Mixin private RunReading reading;

  @Option(names = "--json", description = "Write an object with the counts and the diff.")
  private boolean json;

  @Override
  public Integer call() {
    try (RunReading session = reading) {
      Run whole = ignored.apply(renames.apply(session.open(path)));
      List<RunStep> steps =
          Stream.of(selector, other)
              .filter(Objects::nonNull)
              .map(each -> RunReading.step(whole, each))
              .toList();
      RunStep first = steps.get(0);
      RunStep last = steps.get(steps.size() - 1);
      boolean one = steps.size() == 1;
      Run run = source.apply(whole, last);
      List<RunRemark> remarks = one ? run.remarks(last) : List.of();
      Change change = (one ? run.change(last) : run.between(first, last)).orElse(null);
      if (change == null) {
        if (!json) {
          print(remarks);
        }
        throw missing(run, steps);
      }
      String from = (one ? "before " : "after ") + first;
      boolean colour = !json && Terminal.OUT.hasColour();
      String diff =
          located
              ? change.unifiedWithLocations(from, "after " + last, colour)
              : change.unified(from, "after " + last, colour);
      if (located) {
        run.missingLocations(last)
            .ifPresent(
                option -> System.err.println("note: the IR has no source locations; " + option));
      }
      if (json) {
        Map<String, @Nullable Object> report = RunReading.json(last);
        report.put("note", one ? last.note().or(() -> run.blindSpot(last)).orElse(null) : null);
        report.put("from", one ? null : RunReading.json(first));
        report.putAll(
            Json.object(
                "added",
                change.added(),
                "removed",
                change.removed(),
                "diff",
                diff,
                "remarks",
                remarks.stream().map(said -> Remarks.json(said.remark())).toList()));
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
                                : source.isGiven()
                                    ? " changed nothing that comes from that line"
                                    : " changed nothing")
                : "no difference");
        print(remarks);
      } else {
        last.note().filter(note -> one).ifPresent(note -> System.err.println("note: " + note));
        Terminal.OUT.printColoured(diff);
        print(remarks);
        IgnoreRenames.offerFor(change);
      }
    }
    return 0;
  }

  private static void print(List<RunRemark> remarks) {
    remarks.forEach(
        said ->
            System.out.println(
                "remark: "
                    + (said.step().orElseThrow().unit().equals(said.remark().unit())
                            || said.remark().unit().isEmpty()
                        ? ""
                        : Labels.oneLine(said.remark().unit()) + ": ")
                    + Remarks.text(said.remark())));
    System.out.flush();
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
