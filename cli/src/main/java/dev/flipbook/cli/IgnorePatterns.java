package dev.flipbook.cli;

import dev.flipbook.dump.read.Run;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** A mixin for the commands that can overlook the parts of lines that a user names. */
final class IgnorePatterns {
  @Option(
      names = "--ignore",
      paramLabel = "REGEX",
      description = "Overlook what matches, such as addresses and ids. May be repeated.")
  private List<String> regexes = new ArrayList<>();

  Run apply(Run run) {
    return run.ignoring(regexes.stream().map(regex -> Regexes.compile(regex, 0)).toList());
  }
}
