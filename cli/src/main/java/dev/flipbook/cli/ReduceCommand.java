package dev.flipbook.cli;

import dev.flipbook.driver.Plugins;
import dev.flipbook.dump.replay.Reduction;
import dev.flipbook.dump.replay.Replay;
import dev.flipbook.hosts.natives.replay.ToolReducer;
import dev.flipbook.hosts.natives.replay.ToolReproducer;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Progress;
import dev.flipbook.text.TextFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reduce",
    description = "Shrink a reproducer's input while it still fails the same way.",
    footer = "%nExample:%n  flipbook reduce crash -o small.ir --plugin my-passes.jar")
final class ReduceCommand implements Callable<Integer> {
  @Parameters(paramLabel = "REPRODUCER", description = "A directory written by --reproducer.")
  private Path reproducer;

  @Mixin private Results results;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      converter = Timeouts.class,
      description = "Drop an input on which the pass runs this long. The default is 10s.")
  private Duration timeout = Duration.ofSeconds(10);

  @Option(
      names = "--test",
      paramLabel = "PROGRAM",
      description = "For a step of LLVM or MLIR: keep an input if this, given its file, exits 0.")
  private @Nullable Path test;

  @Mixin private Plugins plugins;

  @Override
  public Integer call() {
    results.check(List.of(reproducer));
    if (ToolReproducer.isIn(reproducer)) {
      ToolReproducer saved = ToolReproducer.open(reproducer);
      results.check(List.of(saved.input()));
      ToolReducer.Reduction result = ToolReducer.reduce(saved, timeout, test);
      if (!result.problem().isEmpty()) {
        System.err.println("warning: " + result.problem());
      }
      if (test == null && saved.fault() == ToolReproducer.Fault.CHANGE) {
        System.err.println(
            "note: the pass still removes and adds the same operations; to keep that wrong, give --test");
      }
      return report(TextFiles.read(saved.input()), result.text(), result.tries());
    }
    if (test != null) {
      throw new InputException("--test is for a step of LLVM or MLIR that bisect saved");
    }
    plugins.install();
    Replay replay = Replay.open(reproducer);
    Reduction result;
    try (Progress progress = new Progress()) {
      result = replay.reduce(timeout, progress::show);
    }
    return report(replay.input(), result.text(), result.tries());
  }

  private int report(String input, String reduced, long tries) {
    results.write(reduced);
    System.err.println(
        "reduced "
            + input.lines().count()
            + " lines to "
            + reduced.lines().count()
            + " in "
            + tries
            + " tries");
    return 0;
  }
}
