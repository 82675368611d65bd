package dev.flipbook.cli;

import dev.flipbook.pipeline.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Write a page on which to flip through a run. It is one file and needs no network.",
    footer = "%nExample:%n  flipbook view pass_ir -o run.html")
final class ViewCommand implements Callable<Integer> {
  @Parameters(paramLabel = "RUN", description = RunReading.RUN)
  private Path path;

  @Mixin private Results results;
  @Mixin private RunReading reading;

  @Override
  public Integer call() {
    if (!results.isGiven()) {
      throw new InputException("say where the page goes: flipbook view RUN -o FILE.html");
    }
    results.check(List.of(path));
    try (RunReading session = reading) {
      results.write(session.open(path).toHtml());
    }
    return 0;
  }
}
