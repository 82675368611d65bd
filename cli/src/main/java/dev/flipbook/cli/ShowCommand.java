package dev.flipbook.cli;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.text.Json;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Print the IR after a step of a run.",
    footer = "%nExample:%n  flipbook show pass_ir 'dce#2' --unit Integer.bitCount")
final class ShowCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "RUN", description = RunReading.RUN)
  private Path path;

  @Parameters(index = "1", paramLabel = "STEP", description = RunReading.STEP)
  private String selector;

  @Option(names = "--before", description = "Print the step's input instead.")
  private boolean before;

  @Mixin private OnlySource source;
  @Mixin private RunReading reading;

  @Option(names = "--json", description = "Write an object with the step and its text.")
  private boolean json;

  @Override
  public Integer call() {
    try (RunReading session = reading) {
      Run whole = session.open(path);
      RunStep step = RunReading.step(whole, selector);
      Run run = source.apply(whole, step);
      String text =
          (before ? run.textBefore(step) : run.textAfter(step))
              .orElseThrow(() -> RunReading.noIr(step, before ? "before" : "after"));
      Map<String, @Nullable Object> report = RunReading.json(step);
      report.put("text", text);
      System.out.print(json ? Json.write(report) + "\n" : text);
      if (!json && !before) {
        step.note().ifPresent(note -> System.err.println("note: " + note));
      }
      if (text.isEmpty() && !json) {
        System.err.println("note: there is nothing to show at " + step);
      }
    }
    return 0;
  }
}
