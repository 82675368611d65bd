package dev.flipbook.cli;

import dev.flipbook.driver.Plugins;
import dev.flipbook.driver.Watched;
import dev.flipbook.driver.WatchingFlags;
import dev.flipbook.dump.replay.Replay;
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
    plugins.install();
    Replay replay = Replay.open(reproducer);
    System.err.println("replaying " + replay.step() + " alone, as step 0");
    Results.print(Watched.run(replay.context(), watching, context -> replay.runInCurrentContext()));
    System.err.println(replay.pass() + " no longer fails on this input");
    return 0;
  }
}
