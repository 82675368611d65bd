package dev.flipbook.cli;

import picocli.CommandLine.Option;

/** A mixin for the commands that compile Java. */
final class Verbosity {
  @Option(
      names = {"-v", "--verbose"},
      description = "Say why each method was left out.")
  boolean verbose;
}
