package dev.flipbook.cli;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** A command that shares our streams, and that we outlive so that its reports are whole. */
final class WatchedProcess {
  private static final long POLL_MILLIS = 20;
  private static final long CENSUS_MILLIS = 250;

  /** How long a command has to act on Ctrl-C before we assume that the signal was ours alone. */
  private static final long GRACE_MILLIS = 1000;

  /** How long what the command started may take once it has gone: a daemon never ends. */
  private static final long STRAGGLER_MILLIS = 10_000;

  private final Process process;
  private final IntConsumer atEnd;

  /** Remembered, because a script that dies of a signal leaves no trail to its compilers. */
  private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();

  private WatchedProcess(Process process, IntConsumer atEnd) {
    this.atEnd = atEnd;
    this.process = process;
  }

  /** Runs the command with these flags in {@code FLIPBOOK}, and returns its status. */
  static int run(List<String> command, String flags, boolean withAgent, WatchSummary summary) {
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    if (withAgent) {
      builder.environment().put(AgentJar.VARIABLE, AgentJar.options());
    }
    builder.environment().put("FLIPBOOK", (flags.isEmpty() ? "" : flags + ",") + summary.prepare());
    return run(builder, summary::print, summary::discard);
  }

  /**
   * Runs a command, and returns its status.
   *
   * @param atEnd is given the status, even if we are told to exit
   * @param ifNotStarted is run instead, if the command can't be
   */
  static int run(ProcessBuilder builder, IntConsumer atEnd, Runnable ifNotStarted) {
    WatchedProcess watched;
    try {
      watched = new WatchedProcess(builder.start(), atEnd);
    } catch (IOException e) {
      ifNotStarted.run();
      throw cannotRun(builder.command(), e);
    }
    Thread hook = new Thread(watched::seeOut, "flipbook-watch");
    Runtime.getRuntime().addShutdownHook(hook);
    while (!watched.endsWithin(CENSUS_MILLIS)) {
      watched.census();
    }
    int status = watched.process.exitValue();
    if (status == 130 || status == 143) {
      // It died of the Ctrl-C or TERM that our own hook may not have heard of yet.
      watched.awaitDescendants();
    }
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // The hook ends the JVM. Returning would start the next run.
      while (true) {
        LockSupport.park();
      }
    }
    atEnd.accept(status);
    return status;
  }

  static InputException cannotRun(List<String> command, IOException e) {
    String cause = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
    return new InputException(
        "can't run '" + command.get(0) + "': " + cause.replaceFirst("^error=\\d+, ", ""), e);
  }

  private void seeOut() {
    census();
    if (!endsWithin(GRACE_MILLIS)) {
      census();
      // A JVM that is already writing its reports goes on with them.
      process.destroy();
      descendants.forEach(ProcessHandle::destroy);
    }
    int status = process.onExit().join().exitValue();
    awaitDescendants();
    atEnd.accept(status);
    Runtime.getRuntime().halt(status);
  }

  private void census() {
    descendants.removeIf(descendant -> !descendant.isAlive());
    process.descendants().forEach(descendants::add);
  }

  private void awaitDescendants() {
    for (long waited = 0; waited < STRAGGLER_MILLIS; waited += POLL_MILLIS) {
      // One that has ended but has not been reaped is alive, and has no command.
      if (descendants.stream()
          .noneMatch(each -> each.isAlive() && each.info().command().isPresent())) {
        return;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
    }
  }

  private boolean endsWithin(long millis) {
    try {
      return process.waitFor(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FlipbookException("interrupted while waiting for the command", e);
    }
  }
}
