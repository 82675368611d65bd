package dev.flipbook.cli;

import dev.flipbook.dump.read.Run;
import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Write a page on which to flip through a run. It is one file and needs no network.",
    footer = "%nExample:%n  flipbook view pass_ir -o run.html")
final class ViewCommand implements Callable<Integer> {
  @Parameters(paramLabel = "RUN", description = RunReading.RUN)
  private Path path;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The page to write.")
  private Path output;

  @Mixin private RunReading reading;

  @Override
  public Integer call() throws IOException {
    try (RunReading session = reading) {
      Run run = session.open(path);
      if (Files.exists(output) && Files.isSameFile(path, output)) {
        throw new InputException(output + ": the page would replace the run itself");
      }
      run.writePage(output);
    }
    return 0;
  }
}
