package dev.flipbook.cli;

import dev.flipbook.dump.read.Run;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.viewer.RunTable;
import dev.flipbook.viewer.SourceFiles;
import dev.flipbook.viewer.Viewer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Write a page on which to flip through a run. It is one file and needs no network.",
    footer = "%nExample:%n  flipbook view pass_ir -o run.html")
final class ViewCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "RUN",
      description = RunReading.RUN + " Or a directory of runs.")
  private Path path;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OTHER",
      description = "A second run, or directory of runs. The page then shows where they differ.")
  private @Nullable Path other;

  @Option(
      names = "--source-dir",
      paramLabel = "DIR",
      description = "Read source files under this directory too, not only under the working one.")
  private List<Path> sourceDirectories = new ArrayList<>();

  @Option(
      names = "--whole-source",
      description = "Put whole source files into the page, not only the lines that the run names.")
  private boolean wholeSource;

  @Mixin private IgnorePatterns ignored;
  @Mixin private Results results;
  @Mixin private RunReading reading;

  @Override
  public Integer call() {
    if (!results.isGiven()) {
      throw new InputException("say where the page goes: flipbook view RUN -o FILE.html");
    }
    results.check(other == null ? List.of(path) : List.of(path, other));
    SourceFiles sources = wholeSource ? SourceFiles.NAMED_LINES.whole() : SourceFiles.NAMED_LINES;
    for (Path directory : sourceDirectories) {
      sources = sources.alsoUnder(directory);
    }
    try (RunReading session = reading) {
      results.write(page(session, sources));
    }
    return 0;
  }

  private String page(RunReading session, SourceFiles sources) {
    if (Run.runsIn(path).isEmpty() || (other != null && Run.runsIn(other).isEmpty())) {
      Run run = ignored.apply(session.open(path));
      return other == null
          ? Viewer.toHtml(run, sources)
          : Viewer.toHtml(run, ignored.apply(session.open(other)), sources);
    }
    Function<Path, Run> opener = run -> ignored.apply(session.openQuietly(run));
    return other == null
        ? RunTable.toHtml(path, opener, sources)
        : RunTable.toHtml(path, other, opener, sources);
  }
}
