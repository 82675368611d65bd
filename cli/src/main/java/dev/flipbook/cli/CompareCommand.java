package dev.flipbook.cli;

import dev.flipbook.cli.DecisionReport.Side;
import dev.flipbook.dump.read.Comparison;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.dump.read.internal.build.BuildComparison;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Json;
import dev.flipbook.text.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Find where two runs or two builds differ, and which passes chose differently. Exits 1 if they do.",
    footer =
        "%nExamples:%n  flipbook compare good_ir bad_ir --ignore '0x[0-9a-f]+'%n  flipbook compare log --units sum sum_fast%n  flipbook compare build_before build_after --markdown")
final class CompareCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "RUN",
      description = RunReading.RUN + " Or a directory of runs.")
  private Path first;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OTHER",
      description = "What to compare it with.")
  private @Nullable Path second;

  @Option(
      names = "--units",
      arity = "2",
      paramLabel = "NAME",
      description = "Compare two functions of one run.")
  private List<String> units = new ArrayList<>();

  @Mixin private IgnorePatterns ignored;
  @Mixin private IgnoreRenames renames;
  @Mixin private RunReading reading;

  @Option(
      names = "--json",
      description = "Write an object with the step, the diff and the decisions.")
  private boolean json;

  @Option(names = "--markdown", description = "Write the report of two builds for a pull request.")
  private boolean markdown;

  @Override
  public Integer call() {
    if (units.size() != (second == null ? 2 : 0)) {
      throw new InputException("compare takes two runs, or one run and --units with two names");
    }
    try (RunReading session = reading) {
      if (second != null && !Run.runsIn(first).isEmpty() && !Run.runsIn(second).isEmpty()) {
        return compareBuilds(second);
      }
      if (markdown) {
        throw new InputException("--markdown is for two directories of runs");
      }
      Run ours = masked(session.open(first));
      if (second != null) {
        Run theirs = masked(session.open(second));
        return report(
            ours.compare(theirs, List.of()),
            new Side(first.toString(), ours),
            new Side(second.toString(), theirs));
      }
      String one = RunReading.unitNamed(ours, units.get(0));
      String other = RunReading.unitNamed(ours, units.get(1));
      return report(
          ours.compareUnits(one, other), new Side(one, ours, one), new Side(other, ours, other));
    }
  }

  private Run masked(Run run) {
    return ignored.apply(renames.apply(run));
  }

  private int compareBuilds(Path other) {
    BuildComparison builds =
        BuildComparison.of(
            first, other, run -> masked(reading.openQuietly(run)), reading::showProgress);
    reading.clearProgress();
    BuildReport report = new BuildReport(builds, markdown);
    System.out.print(json ? Json.write(report.json()) + "\n" : report.text());
    return builds.differ() ? 1 : 0;
  }

  private int report(Comparison result, Side ours, Side theirs) {
    DecisionReport decisions = new DecisionReport(result.decisions(), ours, theirs);
    reading.clearProgress();
    boolean colour = !json && Terminal.OUT.hasColour();
    String diff =
        result
            .change()
            .map(change -> change.unified(ours.label(), theirs.label(), colour))
            .orElse("");
    if (json) {
      System.out.println(
          Json.write(
              Json.object(
                  "differ", result.doubt().isPresent() ? null : result.step().isPresent(),
                  "doubt", result.doubt().orElse(null),
                  "first", result.inFirst().map(RunReading::json).orElse(null),
                  "second", result.inSecond().map(RunReading::json).orElse(null),
                  "inputs_differ", result.inputsDiffer(),
                  "notes", result.notes(),
                  "diff", diff,
                  "decisions", decisions.json())));
    } else if (result.step().isEmpty()) {
      System.out.println(
          result
              .doubt()
              .map(why -> "can't tell: no difference was found, but " + why)
              .orElse("no difference"));
      result.notes().forEach(note -> System.err.println("warning: " + note));
    } else {
      RunStep step = result.step().get();
      System.out.println("first difference: " + step.label());
      if (!step.unit().isEmpty()) {
        System.out.println("  on " + step.unit());
      }
      result.notes().forEach(note -> System.out.println("  " + note));
      Terminal.OUT.printColoured(diff);
      System.out.print(decisions.text());
      result.change().ifPresent(IgnoreRenames::offerFor);
    }
    return result.step().isPresent() ? 1 : 0;
  }
}
