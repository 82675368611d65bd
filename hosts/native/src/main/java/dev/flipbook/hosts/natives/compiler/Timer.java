package dev.flipbook.hosts.natives.compiler;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * How a compile is timed.
 *
 * @param options given a directory for the report
 * @param read reads the report in that directory
 * @param diagnostics if the report goes to standard error, takes it out of that text. It returns
 *     nothing if the compiler's diagnostics can't be told from it.
 */
public record Timer(
    Mode mode,
    Function<Path, List<String>> options,
    Function<Path, Times> read,
    Function<String, Optional<String>> diagnostics) {
  /** Which compile gets the options. */
  public enum Mode {
    /** The build's own, whose output they don't change. */
    OWN,
    /** The build's own, though the report comes on its standard error. */
    OWN_WITH_LOG,
    /** A second one. */
    ASIDE
  }

  Timer(Mode mode, Function<Path, List<String>> options, Function<Path, Times> read) {
    this(mode, options, read, Optional::of);
  }
}
