package dev.flipbook.hosts.natives.bisect;

import dev.flipbook.hosts.natives.compiler.Compile;
import dev.flipbook.hosts.natives.compiler.Compiler;
import dev.flipbook.hosts.natives.compiler.Invocation;
import org.jspecify.annotations.Nullable;

/**
 * How one command of a compiler ended in a trial.
 *
 * @param compile null for one that runs no pass, such as a plain link
 * @param place where it crashed, as far as the compiler said
 */
record Attempt(
    Compiler compiler,
    Invocation invocation,
    @Nullable Compile compile,
    Ending ending,
    String place) {
  enum Ending {
    SUCCEEDED,
    FAILED,
    CRASHED,
    KILLED
  }
}
