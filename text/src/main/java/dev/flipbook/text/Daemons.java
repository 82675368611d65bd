package dev.flipbook.text;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a build in the agent's reach. A daemon that was running before the command has no agent,
 * and one that the command started would go on watching later builds.
 */
public final class Daemons {
  /**
   * The documented settings by which Gradle, Kotlin's plugins for Gradle and Maven, and mvnd use no
   * lasting daemon. Gradle may still start one, for this build alone.
   */
  public static final String OPTIONS =
      "-Dorg.gradle.daemon=false"
          + " -Dorg.gradle.project.kotlin.compiler.execution.strategy=in-process"
          + " -Dkotlin.compiler.daemon=false"
          + " -Dmvnd.noDaemon=true";

  private static final long POLL_MILLIS = 20;
  private static final long PATIENCE_MILLIS = 10_000;

  private Daemons() {}

  /** Returns whether this is a daemon, which ends after its build and whose output nobody sees. */
  public static boolean isThisJvm() {
    return System.getProperty("sun.java.command", "")
        .matches(
            "(?s).*(org\\.gradle\\.launcher\\.daemon\\.|gradle-daemon-main|KotlinCompileDaemon).*");
  }

  /**
   * Waits for the daemons that a command started, by their ids. One that stays, as when the command
   * asked for a daemon, is told to end, and writes its reports then.
   */
  public static void await(List<String> ids) {
    for (String id : ids) {
      ProcessHandle daemon = ProcessHandle.of(Long.parseLong(id)).orElse(null);
      if (daemon != null && isDaemon(daemon) && !ends(daemon)) {
        daemon.destroy();
        ends(daemon);
      }
    }
  }

  /** The id may have come from a container, and mean another process here. */
  private static boolean isDaemon(ProcessHandle process) {
    ProcessHandle.Info self = ProcessHandle.current().info();
    ProcessHandle.Info other = process.info();
    return other.command().filter(path -> path.matches(".*\\bjavaw?(\\.exe)?")).isPresent()
        && other
            .startInstant()
            .flatMap(start -> self.startInstant().filter(start::isAfter))
            .isPresent();
  }

  private static boolean ends(ProcessHandle daemon) {
    for (long waited = 0; waited < PATIENCE_MILLIS; waited += POLL_MILLIS) {
      // One that has ended but has not been reaped is alive, and has no command.
      if (!daemon.isAlive() || daemon.info().command().isEmpty()) {
        return true;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
    }
    return false;
  }
}
