package dev.flipbook.cli;

import dev.flipbook.dump.read.Change;
import dev.flipbook.dump.read.Run;
import picocli.CommandLine.Option;

/** A mixin for the commands that compare texts of the IR. */
final class IgnoreRenames {
  @Option(
      names = "--ignore-renames",
      description = "Overlook decoration, and a consistent renaming of values and labels.")
  private boolean given;

  boolean isGiven() {
    return given;
  }

  Run apply(Run run) {
    return given ? run.ignoringRenames() : run;
  }

  /** Offers the flag to someone who is looking at a diff that it would mostly empty. */
  static void offerFor(Change change) {
    if (change.isMostlyRenaming()) {
      Change real = change.ignoringRenames();
      System.out.flush();
      System.err.println(
          "note: most of this diff is renaming; with --ignore-renames it is +"
              + real.added()
              + " -"
              + real.removed());
    }
  }
}
