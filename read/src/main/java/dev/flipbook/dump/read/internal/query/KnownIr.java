package dev.flipbook.dump.read.internal.query;

import com.google.common.collect.Sets;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.IrState;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The IR after a step, pieced together from the last text of each unit. A step that changed a unit
 * without printing it whole leaves that text out of date, until the unit is printed again.
 */
public final class KnownIr {
  /** Stands for the lines between units, or for a text that has no units. */
  private static final UnitPath REST = UnitPath.WHOLE;

  private final IrState state = new IrState();
  private final @Nullable Predicate<UnitPath> scope;

  /** By unit, the latest step whose work its text may lack. */
  private final TreeMap<UnitPath, RecordedStep> outdated = new TreeMap<>();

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
    this(history.ended(), position, scope);
  }

  private KnownIr(List<RecordedStep> ended, int position, @Nullable Predicate<UnitPath> scope) {
    this.scope = scope;
    int start = position;
    while (start >= 0
        && !isWhole(ended.get(start).after())
        && !isWhole(ended.get(start).before())) {
      start--;
    }
    List<RecordedStep> since = ended.subList(Math.max(0, start), position + 1);
    if (start < 0) {
      takeFirstInputs(ended);
    }
    since.forEach(this::take);
  }

  /** Visits the input and then each position, in one pass over the run. */
  public static void ofEachStep(
      History history, @Nullable Predicate<UnitPath> scope, Visitor visitor) {
    List<RecordedStep> ended = history.ended();
    KnownIr known = new KnownIr(ended, -1, scope);
    visitor.visit(null, known, true);
    for (RecordedStep step : ended) {
      known.textChanged = false;
      known.take(step);
      visitor.visit(step, known, known.textChanged);
    }
  }

  /** Returns the last text of each unit, whether or not it is out of date. */
  public List<Section> sections() {
    return state.sections();
  }

  /** Returns by unit the latest step whose work its text may lack. */
  public Map<UnitPath, RecordedStep> outdated() {
    return Collections.unmodifiableMap(outdated);
  }

  /** Returns the text, unless some of it is out of date. */
  Optional<String> text() {
    List<Section> sections = state.sections();
    return anyShown(outdated.keySet(), sections)
        ? Optional.empty()
        : Optional.of(Listing.join(sections));
  }

  /** A unit that is out of date in the same way on both sides has not changed between them. */
  Optional<Difference> differenceTo(KnownIr other, Mask mask) {
    Set<UnitPath> unknown = new HashSet<>(Sets.union(outdated.keySet(), other.outdated.keySet()));
    unknown.removeIf(unit -> Objects.equals(outdated.get(unit), other.outdated.get(unit)));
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
      apply(step.before(), step.before());
      update(step.before());
    }
    firstSteps.values().stream()
        .filter(step -> step.before() == null || step.before().extent() != Extent.FRAGMENT)
        .filter(step -> state.isWhole() || state.get(step.unit()).isEmpty())
        .forEach(this::outdate);
  }

  /** The first whole IR gives what no earlier step touched, if it is an input cut into units. */
  private void takeFirstWhole(
      RecordedStep step, Listing whole, boolean isInput, List<RecordedStep> earlier) {
    apply(null, whole);
    if (!isInput || earlier.stream().anyMatch(each -> state.get(each.unit()).isEmpty())) {
      state.sections().forEach(section -> outdated.put(section.unit(), step));
      state.clear();
    }
  }

  private void take(RecordedStep step) {
    Listing before = step.before();
    Listing after = step.after();
    if (step.startsInput()) {
      state.clear();
      outdated.clear();
      textChanged = true;
    }
    if (!isWhole(after)) {
      apply(before, before);
      update(before);
    }
    apply(before, after);
    update(after);
    boolean hidden =
        after == null
            || step.hasLateOutput()
            || (after.extent() == Extent.FRAGMENT
                && (before == null || !Section.same(before.sections(), after.sections())));
    if (hidden && !step.leftIrAlone()) {
      outdate(step);
    }
  }

  private void apply(@Nullable Listing input, @Nullable Listing output) {
    for (IrState.Swap swap : state.apply(input, output, scope)) {
      textChanged |= !Section.sameWithContext(swap.old(), swap.now());
    }
  }

  private void update(@Nullable Listing shown) {
    if (shown == null || shown.extent() == Extent.FRAGMENT || outdated.isEmpty()) {
      return;
    }
    if (isWhole(shown)) {
      outdated.clear();
      return;
    }
    for (Section section : shown.sections(scope)) {
      UnitPath unit = section.unit();
      outdated.remove(unit);
      for (UnitPath next = outdated.higherKey(unit);
          next != null && !unit.isWhole() && next.startsWith(unit);
          next = outdated.higherKey(unit)) {
        outdated.remove(next);
      }
    }
  }

  private void outdate(RecordedStep step) {
    Collection<UnitPath> units = step.candidates().isEmpty() ? step.units() : step.candidates();
    if (units.isEmpty()) {
      outdated.put(REST, step);
      state.sections().forEach(section -> outdated.put(section.unit(), step));
    }
    for (UnitPath unit : units) {
      outdated.put(unit, step);
      state.get(unit).forEach(section -> outdated.put(section.unit(), step));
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

  private static boolean isWhole(@Nullable Listing listing) {
    return listing != null && listing.extent() == Extent.WHOLE;
  }
}
