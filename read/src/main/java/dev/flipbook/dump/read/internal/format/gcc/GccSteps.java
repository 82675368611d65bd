package dev.flipbook.dump.read.internal.format.gcc;

import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.Occurrences;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.model.StepUnit;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a step of each function in each of GCC's files. Its input is the function's last text. */
final class GccSteps {
  private static final RecordedStep.Details DETAILS = RecordedStep.Details.titled("");

  /** The inliner speaks of all functions before it prints any: {@code Inlining g/0 into f/2.} */
  private static final Pattern CALLER = Pattern.compile("into (\\S+)/\\d+|(\\S+)/\\d+ -> ");

  /**
   * These decide for all functions, and change each only when the passes on the whole program are
   * over. It is printed then, under a heading, so the later of those passes hold an older text.
   */
  private static final Set<String> TRANSFORM_LATER = Set.of("cp", "inline");

  private final List<RecordedStep> steps = new ArrayList<>();
  private final Occurrences occurrences = new Occurrences();
  private final Map<UnitPath, Listing> last = new HashMap<>();
  private final List<PassRemark> unplaced = new ArrayList<>();
  private final Map<String, Boolean> wasPlain = new HashMap<>();
  private final Set<String> transformed = new HashSet<>();
  private boolean restarted;

  /** Says that the files of another source follow, and returns whether any came before. */
  boolean startInput() {
    last.clear();
    transformed.clear();
    restarted = !steps.isEmpty();
    return restarted;
  }

  /**
   * Takes a file. Of several bodies of one function, the last is the pass's output.
   *
   * @param stale whether it seems to be from an older compile, so that it is no other step's input
   */
  void add(String pass, List<Section> sections, GccSplitter file, GccNames names, boolean stale) {
    Map<String, Section> outputs = new LinkedHashMap<>();
    Map<String, String> byPlainName = new HashMap<>();
    Map<String, Boolean> plain = new HashMap<>();
    Set<String> printed = new HashSet<>();
    for (int i = 0; i < sections.size(); i++) {
      GccSplitter.Body body = file.bodies().get(i);
      String name = names.of(body, file.hasHeadings() ? Set.of() : printed);
      printed.add(name);
      if (body.heading() == null && transformed.contains(name)) {
        continue;
      }
      if (body.heading() != null && TRANSFORM_LATER.contains(pass) && !stale) {
        transformed.add(name);
      }
      outputs.put(name, sections.get(i).as(Section.unitNamed(name), 0));
      plain.put(name, body.plain());
      if (body.heading() != null) {
        byPlainName.merge(
            body.heading().name(), name, (one, other) -> one.equals(other) ? one : "");
      }
    }
    Map<String, RecordedStep> added = new HashMap<>();
    outputs.forEach((name, function) -> added.put(name, add(pass, function, stale)));
    added.forEach(
        (name, step) -> {
          if (step.before() != null
              && !plain.getOrDefault(name, true).equals(wasPlain.getOrDefault(name, true))) {
            step.doubt(RecordedStep.ALL_UNITS, "the dump before it is spelt in another way");
          }
        });
    wasPlain.putAll(plain);
    Set<List<Object>> seen = new HashSet<>();
    for (GccSplitter.Said said : GccRemarks.verdicts(pass, file.remarks())) {
      Remark remark = said.remark().remark();
      Matcher caller = CALLER.matcher(remark.message());
      String named = caller.find() ? caller.group(caller.group(1) != null ? 1 : 2) : "";
      String unit =
          said.heading() != null
              ? names.of(said.heading())
              : byPlainName.getOrDefault(named, named);
      PassRemark own =
          new PassRemark(
              pass,
              said.remark().reportsChange(),
              false,
              Remark.of(unit, remark.message()).at(remark.location().orElse(null)));
      // A pass says the same of each copy of a statement.
      if (seen.add(List.of(unit, remark.message(), remark.location()))) {
        Optional.ofNullable(added.get(unit)).ifPresentOrElse(own::giveTo, () -> unplaced.add(own));
      }
    }
  }

  private RecordedStep add(String pass, Section function, boolean stale) {
    RecordedStep step =
        new RecordedStep(
            steps.size(),
            pass,
            StepUnit.of(function.unit()),
            occurrences.next(function.unit(), pass),
            DETAILS);
    if (restarted) {
      step.startInput();
    }
    restarted = false;
    step.setPosition(steps.size());
    step.setAfter(Listing.of(Extent.UNITS, List.of(function)));
    if (stale) {
      step.annotate("its file seems to be from an older compile");
      step.setAfter(Listing.of(Extent.FRAGMENT, List.of(function)));
    } else {
      step.setBefore(last.put(function.unit(), step.after()));
    }
    steps.add(step);
    return step;
  }

  History finish() {
    return new History("GCC", steps).withRemarks(unplaced);
  }
}
