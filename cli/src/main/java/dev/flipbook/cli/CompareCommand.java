package dev.flipbook.cli;

import dev.flipbook.dump.read.Comparison;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.text.Json;
import dev.flipbook.text.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Find the first step at which two runs differ. Exits 1 if there is one.",
    footer = "%nExample:%n  flipbook compare good_ir bad_ir --ignore '0x[0-9a-f]+'")
final class CompareCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "RUN", description = RunReading.RUN)
  private Path first;

  @Parameters(index = "1", paramLabel = "OTHER", description = "The run to compare it with.")
  private Path second;

  @Mixin private IgnorePatterns ignored;
  @Mixin private IgnoreRenames renames;
  @Mixin private RunReading reading;

  @Option(names = "--json", description = "Write an object with the step and the diff.")
  private boolean json;

  @Override
  public Integer call() {
    try (RunReading session = reading) {
      Comparison result =
          ignored
              .apply(renames.apply(session.open(first)))
              .compare(session.open(second), List.of());
      session.clearProgress();
      boolean colour = !json && Terminal.OUT.hasColour();
      String diff =
          result
              .change()
              .map(change -> change.unified(first.toString(), second.toString(), colour))
              .orElse("");
      if (json) {
        printJson(result, diff);
      } else {
        print(result, diff);
      }
      return result.step().isPresent() ? 1 : 0;
    }
  }

  private static void print(Comparison result, String diff) {
    if (result.step().isEmpty()) {
      System.out.println(
          result
              .doubt()
              .map(why -> "can't tell: no line differs, but " + why)
              .orElse("no difference"));
      result.notes().forEach(note -> System.err.println("warning: " + note));
      return;
    }
    RunStep step = result.step().get();
    System.out.println("first difference: " + step.label());
    if (!step.unit().isEmpty()) {
      System.out.println("  on " + step.unit());
    }
    result.notes().forEach(note -> System.out.println("  " + note));
    Terminal.OUT.printColoured(diff);
    result.change().ifPresent(IgnoreRenames::offerFor);
  }

  private static void printJson(Comparison result, String diff) {
    System.out.println(
        Json.write(
            Json.object(
                "differ",
                result.doubt().isPresent() ? null : result.step().isPresent(),
                "doubt",
                result.doubt().orElse(null),
                "first",
                result.inFirst().map(RunReading::json).orElse(null),
                "second",
                result.inSecond().map(RunReading::json).orElse(null),
                "inputs_differ",
                result.inputsDiffer(),
                "notes",
                result.notes(),
                "diff",
                diff)));
  }
}
