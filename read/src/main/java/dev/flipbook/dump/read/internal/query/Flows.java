package dev.flipbook.dump.read.internal.query;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.FlowDiff;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Matching;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the steps of a run did to the control flow of its units. Renames never count. */
public final class Flows {
  private final RunView run;
  private final Mask mask;

  /** One unit before and after a step. A side is empty if the step made or deleted the unit. */
  public record Texts(List<Section> before, List<Section> after) {}

  public Flows(RunView run) {
    this.run = run;
    this.mask = run.mask().withRenames(true);
  }

  /** Returns whether a step changed any unit's control flow, or nothing if that is unknown. */
  public Optional<Boolean> changed(RecordedStep step) {
    if (step.leftIrAlone()) {
      return Optional.of(false);
    }
    Difference change = run.change(step).orElse(null);
    if (change == null) {
      return Optional.empty();
    }
    if (change.parts().isEmpty()) {
      return step.isPartlyKnown()
          ? Optional.empty()
          : run.blindSpot(step)
              .map(hidden -> false)
              .or(() -> run.changed(step).map(changed -> false));
    }
    boolean known = !step.isPartlyKnown();
    for (Map.Entry<UnitPath, Texts> unit : touched(step).entrySet()) {
      Optional<Boolean> own = changed(step, unit.getKey(), unit.getValue());
      if (own.orElse(false)) {
        return own;
      }
      known &= own.isPresent();
    }
    return known ? Optional.of(false) : Optional.empty();
  }

  /** Like {@link #changed(RecordedStep)}, for one of the units that the step {@link #touched}. */
  public Optional<Boolean> changed(RecordedStep step, UnitPath unit, Texts texts) {
    boolean doubted = step.changed() == null && step.doubts(unit);
    return FlowDiff.flowChanged(
            run.aligner().parse(texts.before, mask),
            run.aligner().parse(texts.after, mask),
            () -> matching(texts))
        .filter(changed -> changed ? !doubted : !step.isPartlyKnown());
  }

  /** Returns the units whose text a step changed. */
  public Map<UnitPath, Texts> touched(RecordedStep step) {
    Map<UnitPath, Texts> units =
        step.before() == null || step.after() == null
            ? new LinkedHashMap<>()
            : byUnit(run.sections(step.before()), run.sections(step.after()));
    units.values().removeIf(texts -> Section.same(texts.before, texts.after));
    return units;
  }

  /** Returns the graph of each unit that has one. The run must hold the step's input and output. */
  public Map<UnitPath, FlowDiff> of(RecordedStep step) {
    Map<UnitPath, FlowDiff> graphs = new LinkedHashMap<>();
    textsOf(step)
        .forEach(
            (unit, texts) ->
                of(texts)
                    .filter(diff -> !diff.before().isEmpty() || !diff.after().isEmpty())
                    .ifPresent(diff -> graphs.put(unit, diff)));
    return graphs;
  }

  public Optional<FlowDiff> of(Texts texts) {
    return FlowDiff.of(matching(texts));
  }

  private Map<UnitPath, Texts> textsOf(RecordedStep step) {
    List<Section> before = run.sections(step.before());
    List<Section> after = run.sections(step.after());
    if (step.leftIrAlone()) {
      List<Section> shown = after.isEmpty() ? run.lastKnown(step) : after;
      return byUnit(shown, shown);
    }
    if (step.before() == null || step.after() == null) {
      return Map.of();
    }
    return byUnit(before, after);
  }

  private Matching matching(Texts texts) {
    return run.aligner().align(texts.before, texts.after, mask).matching().orElseThrow();
  }

  /** The lines between units have no blocks, but a text that is not divided may be one unit. */
  private static Map<UnitPath, Texts> byUnit(List<Section> before, List<Section> after) {
    Map<UnitPath, Texts> units = new LinkedHashMap<>();
    after.forEach(section -> textsOf(units, section).after.add(section));
    before.forEach(section -> textsOf(units, section).before.add(section));
    if (units.size() > 1) {
      units.remove(UnitPath.WHOLE);
    }
    return units;
  }

  private static Texts textsOf(Map<UnitPath, Texts> units, Section section) {
    return units.computeIfAbsent(
        section.unit(), unused -> new Texts(new ArrayList<>(1), new ArrayList<>(1)));
  }
}
