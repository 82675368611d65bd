package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Outcome;
import dev.flipbook.pipeline.Flags;
import java.io.IOException;
import java.nio.file.Path;

/** What is bisected: a program on the JVM, which is told what to do by flags. */
interface Program {
  /**
   * Runs it once.
   *
   * @param flags added to those that the user gives it. With none, nothing of ours is in it.
   * @param scratch an empty directory, or that of a trial
   * @throws IOException if the directory can't be used
   */
  Outcome run(Flags flags, Path scratch) throws IOException;

  /** Returns the value of {@code FLIPBOOK} that adds these flags to the user's. */
  default String variable(Flags flags) {
    return flags.toString();
  }
}
