package dev.flipbook.cli;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.InputException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for the commands that can keep to one line of the source. */
final class OnlySource {
  private static final Pattern PLACE = Pattern.compile("(.+?):(\\d{1,9})(?::\\d+)?");

  @Option(
      names = "--source",
      paramLabel = "FILE:LINE",
      description =
          "Only the IR that comes from this line, or was inlined at it. FILE may be the end of a path.")
  private @Nullable String place;

  boolean isGiven() {
    return place != null;
  }

  /** Narrows a run's remarks, which have locations of their own. */
  Run applyToRemarks(Run run) {
    if (place == null) {
      return run;
    }
    Matcher parts = PLACE.matcher(place);
    if (!parts.matches()) {
      throw new InputException(
          "--source takes FILE:LINE, such as main.c:257, and not '" + place + "'");
    }
    return run.onlySource(parts.group(1), Integer.parseInt(parts.group(2)));
  }

  /** Narrows a run whose every step is asked about. */
  Run apply(Run run) {
    Run narrowed = applyToRemarks(run);
    if (place != null) {
      List<RunStep> acting =
          run.steps().stream()
              .filter(
                  step ->
                      run.changed(step).orElse(true)
                          && run.blindSpot(step).isEmpty()
                          && run.textAfter(step).filter(text -> !text.isEmpty()).isPresent())
              .toList();
      List<RunStep> lacking =
          acting.stream().filter(step -> run.missingLocations(step).isPresent()).toList();
      if (!lacking.isEmpty()) {
        String option = run.missingLocations(lacking.get(lacking.size() / 2)).orElseThrow();
        if (lacking.size() == acting.size()) {
          throw new InputException("the run has no source locations; " + option);
        }
        System.err.println(
            "warning: the IR of "
                + lacking.size()
                + " of "
                + acting.size()
                + " steps that may have changed it has no source locations, so they can't be told; "
                + option);
      }
    }
    return narrowed;
  }

  /** Narrows a run of which one step is asked about. */
  Run apply(Run run, RunStep step) {
    Run narrowed = applyToRemarks(run);
    if (place != null) {
      run.missingLocations(step)
          .ifPresent(
              option -> {
                throw new InputException(
                    "the IR of " + step + " has no source locations; " + option);
              });
    }
    return narrowed;
  }

  void noteNothing(String what) {
    System.out.flush();
    System.err.println("note: " + what + " " + place);
  }
}
