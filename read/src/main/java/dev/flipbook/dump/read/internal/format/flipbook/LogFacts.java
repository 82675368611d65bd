package dev.flipbook.dump.read.internal.format.flipbook;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.model.StepUnit;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.Json;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the reader of a log knew of a step, and Flipbook's own steps never need. It is the member
 * {@code log} of the step's line in a manifest. A unit is the list of its names.
 *
 * @param share empty if the step ran on the unit that its line names, and on no other
 */
record LogFacts(
    String title,
    String note,
    String share,
    List<List<String>> units,
    List<List<String>> doubted,
    List<List<String>> candidates,
    List<String> marks) {
  static final String MEMBER = "log";

  private static final String STARTS_INPUT = "starts_input";
  private static final String PARTLY_KNOWN = "partly_known";
  private static final String LATE_OUTPUT = "late_output";

  /** Returns the member, without what is empty. */
  static Map<String, @Nullable Object> of(RecordedStep step, boolean startsInput) {
    boolean usual = step.ranOn().equals(StepUnit.of(step.unit()));
    Map<String, @Nullable Object> facts =
        Json.object(
            "title", step.details().title(),
            "note", step.note().orElse(""),
            "share", usual ? "" : step.ranOn().share().name().toLowerCase(Locale.ROOT),
            "units", usual ? List.of() : step.units().stream().map(UnitPath::names).toList(),
            "doubted", sorted(step.doubted()),
            "candidates", sorted(step.candidates()),
            "marks",
                List.of(
                        startsInput ? STARTS_INPUT : "",
                        step.isPartlyKnown() ? PARTLY_KNOWN : "",
                        step.hasLateOutput() ? LATE_OUTPUT : "")
                    .stream()
                    .filter(mark -> !mark.isEmpty())
                    .toList());
    facts.values().removeIf(value -> "".equals(value) || List.of().equals(value));
    return facts;
  }

  StepUnit ranOn(StepUnit named) {
    return share.isEmpty()
        ? named
        : new StepUnit(
            named.path(),
            units.stream().map(UnitPath::of).toList(),
            StepUnit.Share.valueOf(share.toUpperCase(Locale.ROOT)));
  }

  void addTo(RecordedStep step) {
    step.doubt(paths(doubted), note.isEmpty() ? step.note().orElse("") : note);
    step.setCandidates(paths(candidates));
    step.setPartlyKnown(marks.contains(PARTLY_KNOWN));
    step.setLateOutput(marks.contains(LATE_OUTPUT));
    if (marks.contains(STARTS_INPUT)) {
      step.startInput();
    }
  }

  private static List<List<String>> sorted(Collection<UnitPath> units) {
    return units.isEmpty() ? List.of() : units.stream().sorted().map(UnitPath::names).toList();
  }

  private static Set<UnitPath> paths(List<List<String>> units) {
    return units.stream().map(UnitPath::of).collect(Collectors.toUnmodifiableSet());
  }
}
