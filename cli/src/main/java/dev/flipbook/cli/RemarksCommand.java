package dev.flipbook.cli;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunRemark;
import dev.flipbook.pipeline.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "List what the passes said they did, or why they did not.",
    footer =
        "%nExample:%n  clang -O2 -c v.c -Rpass-analysis=loop-vectorize -mllvm -print-changed 2> log%n  flipbook remarks log --source v.c:5")
final class RemarksCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "RUN",
      description = RunReading.RUN + " Or a file of remarks alone.")
  private Path path;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "STEP",
      description = "Only the remarks of this step, or of all steps of this pass.")
  private @Nullable String selector;

  @Mixin private OnlySource source;
  @Mixin private RunReading reading;

  @Option(names = "--json", description = "Write an array with an object per remark.")
  private boolean json;

  @Override
  public Integer call() {
    try (RunReading session = reading) {
      Run whole = session.openForRemarks(path);
      Run run = source.applyToRemarks(whole);
      List<RunRemark> remarks =
          (selector == null
                  ? run.remarks()
                  : run.select(selector).stream().flatMap(step -> run.remarks(step).stream()))
              .toList();
      if (json) {
        RunReading.printArray(remarks.stream().map(Remarks::json));
      } else {
        remarks.forEach(
            said -> System.out.println(Remarks.origin(said) + ": " + Remarks.text(said.remark())));
      }
      System.out.flush();
      Optional<String> missing = whole.missingRemarks();
      if (missing.isPresent()) {
        System.err.println("note: the run holds no remarks; " + missing.get());
      } else if (source.isGiven()
          && whole.remarks().allMatch(said -> said.remark().location().isEmpty())) {
        throw new InputException(
            path + ": no remark has a source location; compile with -g or -gline-tables-only");
      } else if (remarks.isEmpty() && source.isGiven()) {
        source.noteNothing("no remark is about");
      } else if (!run.steps().isEmpty()
          && remarks.stream().anyMatch(said -> said.step().isEmpty())) {
        System.err.println(
            "note: where a remark has no step's number, the run does not tell which step made it");
      }
    }
    return 0;
  }
}
