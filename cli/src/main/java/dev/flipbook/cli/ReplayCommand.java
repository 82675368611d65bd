package dev.flipbook.cli;

import dev.flipbook.driver.Plugins;
import dev.flipbook.driver.Watched;
import dev.flipbook.driver.WatchingFlags;
import dev.flipbook.dump.replay.Replay;
import dev.flipbook.hosts.natives.replay.ToolReproducer;
import dev.flipbook.pipeline.InputException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    description =
        "Run a failed pass again on its input. Exits 1 if it still fails, and otherwise prints its result.",
    footer = "%nExample:%n  flipbook replay crash --plugin my-passes.jar")
final class ReplayCommand implements Callable<Integer> {
  @Parameters(paramLabel = "REPRODUCER", description = "A directory written by --reproducer.")
  private Path reproducer;

  @Mixin private Plugins plugins;
  @Mixin private WatchingFlags watching;

  @Override
  public Integer call() {
    if (ToolReproducer.isIn(reproducer)) {
      return replayTool(ToolReproducer.open(reproducer));
    }
    plugins.install();
    Replay replay = Replay.open(reproducer);
    System.err.println("replaying " + replay.step() + " alone, as step 0");
    Results.print(Watched.run(replay.context(), watching, context -> replay.runInCurrentContext()));
    System.err.println(replay.pass() + " no longer fails on this input");
    return 0;
  }

  private int replayTool(ToolReproducer saved) {
    if (!watching.flags().isEmpty()) {
      throw new InputException(
          "to watch this step, run: flipbook watch --attach "
              + (saved.extension().equals("ll") ? "llvm" : "mlir")
              + " ... -- "
              + saved.command());
    }
    System.err.println("replaying " + saved.step() + " alone: " + saved.command());
    ToolReproducer.Result result = saved.run(ToolReproducer.USUAL_TIMEOUT);
    System.err.print(result.errors());
    if (result.repeats()) {
      Results.print(saved.diff());
      System.err.println(
          switch (saved.fault()) {
            case CHANGE -> "the pass still makes this change";
            case CRASH -> "the pass still crashes";
            case HANG -> "the pass still does not end";
          });
      return 1;
    }
    if (result.status() != 0) {
      throw new InputException(
          reproducer + ": can't tell: the tool failed in another way than the step did");
    }
    Results.print(result.output());
    if (!saved.didRepeat()) {
      System.err.println(
          "can't tell whether it still fails: alone, the pass never did just what the step did");
      return 0;
    }
    System.err.println("the pass no longer does the same on this input");
    return 0;
  }
}
