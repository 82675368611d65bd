package dev.flipbook.dump.read.internal.query;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.IrState;
import dev.flipbook.dump.read.internal.model.Playback;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.SourceLine;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The IR after a step, pieced together from the last text of each unit that a playback knows. */
public final class KnownIr implements Playback.Listener {
  /** Stands for the lines between units, or for a text that has no units. */
  private static final UnitPath REST = UnitPath.WHOLE;

  private final Playback playback;
  private final IrState state;
  private final @Nullable Predicate<UnitPath> scope;

  /** Whether a section has given way to another since this was last cleared. */
  private boolean textChanged = true;

  /** Takes what is known at one point of a run. It is valid only during the call. */
  public interface Visitor {
    /**
     * Takes one point.
     *
     * @param step the one that has just ended, or null for the run's input
     * @param textChanged false if the sections are as they were at the last call
     */
    void visit(@Nullable RecordedStep step, KnownIr known, boolean textChanged);
  }

  /** Works out the units in a scope, or with none all, after the step that ended at a position. */
  KnownIr(History history, int position, @Nullable Predicate<UnitPath> scope) {
    this.scope = scope;
    this.playback = new Playback(history, history.steps(), scope);
    this.state = playback.state();
    List<RecordedStep> ended = history.ended();
    int start = position;
    while (start >= 0 && !showsAll(ended.get(start))) {
      start--;
    }
    if (start < 0) {
      takeFirstInputs(ended);
      start = 0;
    }
    ended.subList(0, start).forEach(playback::skip);
    ended.subList(start, position + 1).forEach(step -> playback.play(step, this));
  }

  /** Visits the input and then each position, in one pass over the run. */
  public static void ofEachStep(
      History history, @Nullable Predicate<UnitPath> scope, Visitor visitor) {
    KnownIr known = new KnownIr(history, -1, scope);
    visitor.visit(null, known, true);
    for (RecordedStep step : history.ended()) {
      known.textChanged = step.startsInput();
      known.playback.play(step, known);
      visitor.visit(step, known, known.textChanged);
    }
  }

  /** Returns the last text of each unit, whether or not it is out of date. */
  public List<Section> sections() {
    return state.sections();
  }

  /** Returns by unit the latest step whose work its text may lack. */
  public Map<UnitPath, RecordedStep> outdated() {
    return Maps.transformValues(playback.doubts(), Playback.Doubt::since);
  }

  @Override
  public void began(RecordedStep step, @Nullable RecordedStep parent, List<IrState.Swap> swaps) {
    ended(step, swaps);
  }

  @Override
  public void ended(RecordedStep step, List<IrState.Swap> swaps) {
    swaps.forEach(swap -> textChanged |= !Section.sameWithContext(swap.old(), swap.now()));
  }

  /**
   * Returns the text, or what comes from a line of the source, unless some of it is out of date.
   */
  Optional<String> text(@Nullable SourceLine source) {
    List<Section> sections = state.sections();
    return anyShown(outdated().keySet(), sections)
        ? Optional.empty()
        : Optional.of(
            source == null ? Listing.join(sections) : Locations.textFrom(source, sections));
  }

  /** A unit that is out of date in the same way on both sides has not changed between them. */
  Optional<Difference> differenceTo(KnownIr other, Mask mask) {
    Set<UnitPath> unknown =
        new HashSet<>(Sets.union(outdated().keySet(), other.outdated().keySet()));
    unknown.removeIf(unit -> Objects.equals(outdated().get(unit), other.outdated().get(unit)));
    List<Section> before = state.sections();
    List<Section> after = other.state.sections();
    return anyShown(unknown, before)
            || anyShown(unknown, after)
            || (before.isEmpty() && after.isEmpty() && !unknown.isEmpty())
        ? Optional.empty()
        : Optional.of(new Difference(before, after, mask));
  }

  /**
   * Works out the IR from before the run first shows all of it. A unit that no step has reached yet
   * is as the first step on it will find it. If that step's input was not printed, or a step on the
   * whole IR comes between, the unit is unknown until then, and not absent.
   */
  private void takeFirstInputs(List<RecordedStep> ended) {
    Map<UnitPath, RecordedStep> firstSteps = new LinkedHashMap<>();
    List<RecordedStep> withInputs = new ArrayList<>();
    boolean untouched = true;
    for (RecordedStep step : ended) {
      Listing whole = isWhole(step.before()) ? step.before() : step.after();
      if (whole != null && isWhole(whole) && (scope == null || !whole.sections(scope).isEmpty())) {
        takeFirstWhole(step, whole, untouched && isWhole(step.before()), withInputs);
        break;
      }
      if (step.unit().isWhole()) {
        untouched &= step.leftIrAlone() || isWhole(whole);
      } else if ((step.before() != null || !step.leftIrAlone())
          && firstSteps.putIfAbsent(step.unit(), step) == null
          && step.before() != null
          && untouched) {
        withInputs.add(step);
      }
    }
    for (RecordedStep step : withInputs) {
      firstSteps.remove(step.unit());
      playback.show(step.before(), step.before());
    }
    firstSteps.values().stream()
        .filter(step -> step.before() == null || step.before().extent() != Extent.FRAGMENT)
        .filter(step -> state.isWhole() || state.get(step.unit()).isEmpty())
        .forEach(playback::doubtWorkOf);
  }

  /** The first whole IR gives what no earlier step touched, if it is an input cut into units. */
  private void takeFirstWhole(
      RecordedStep step, Listing whole, boolean isInput, List<RecordedStep> earlier) {
    playback.show(null, whole);
    if (!isInput || earlier.stream().anyMatch(each -> state.get(each.unit()).isEmpty())) {
      Playback.Doubt doubt = new Playback.Doubt(step, Playback.NOT_PRINTED);
      state.sections().forEach(section -> playback.doubt(section.unit(), doubt));
      state.clear();
    }
  }

  /** Returns whether any of these units has lines among some sections, or may have. */
  private static boolean anyShown(Set<UnitPath> units, List<Section> sections) {
    Set<UnitPath> shown = sections.stream().map(Section::unit).collect(Collectors.toSet());
    return units.stream()
        .anyMatch(
            unit -> shown.equals(Set.of(REST)) || shown.contains(unit) || isInsideAny(unit, shown));
  }

  private static boolean isInsideAny(UnitPath unit, Set<UnitPath> others) {
    UnitPath outer = unit.parent();
    return !outer.isWhole() && (others.contains(outer) || isInsideAny(outer, others));
  }

  /** Returns whether nothing that happened before a step ended is needed to know the IR then. */
  private boolean showsAll(RecordedStep step) {
    return isWhole(step.after()) || (isWhole(step.before()) && !playback.hasChildren(step));
  }

  private static boolean isWhole(@Nullable Listing listing) {
    return listing != null && listing.extent() == Extent.WHOLE;
  }
}
