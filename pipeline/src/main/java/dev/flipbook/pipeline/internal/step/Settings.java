package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.pipeline.internal.selection.Decision;
import dev.flipbook.pipeline.internal.selection.PassFilter;
import dev.flipbook.pipeline.internal.selection.Reach;
import dev.flipbook.pipeline.internal.unit.UnitList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What holds in one context at one moment: its level, its names and its instruments, with those
 * that it inherits. It is immutable, so a step reads it once and keeps its instruments even if they
 * are replaced meanwhile.
 */
public final class Settings {
  private final StepContext context;
  private final int optLevel;
  private final Hooks hooks;
  private final PassFilter[] filters;
  private final Numbering numbering;
  private final @Nullable Numbering outsideNumbering;
  private final LiveView unreadView;
  private final int bareLevel;
  private final boolean watched;
  private final boolean tracksRuns;
  private final boolean timed;
  private final boolean metered;

  public Settings(
      StepContext context,
      Hooks hooks,
      List<PassFilter> filters,
      Numbering numbering,
      @Nullable Numbering outsideNumbering) {
    this.context = context;
    this.optLevel = context.optLevel();
    this.hooks = hooks;
    this.filters = filters.toArray(new PassFilter[0]);
    this.numbering = numbering;
    this.outsideNumbering = outsideNumbering;
    this.unreadView = new LiveView(context, UnitPath.WHOLE, null, null, null);
    this.watched = !hooks.isEmpty();
    this.bareLevel = watched || !filters.isEmpty() ? -1 : optLevel;
    this.tracksRuns = hooks.need(Needs.RUNS);
    this.timed = hooks.need(Needs.TIME);
    this.metered = !hooks.meters().isEmpty();
    unreadView.expire();
    for (Caller caller : Caller.values()) {
      if (hooks.readNumbers(caller)) {
        numbering(caller).makeExact();
      }
    }
  }

  // Whether a pass is on.

  /** Returns whether a pass of this level is on, with no name and no instrument to consider. */
  public boolean runsBare(int level) {
    return level <= bareLevel;
  }

  /**
   * Decides on a pass that has been reached on this thread.
   *
   * @param dependent the decision for the pass that needs this one, if it is a prerequisite
   */
  public Decision decide(PassInfo info, ThreadState thread, @Nullable Decision dependent) {
    return filters.length == 0 && dependent == null
        ? Decision.byLevel(info, optLevel)
        : decide(
            info,
            thread.unit().path(),
            thread.makesSteps() ? Reach.STEP : Reach.NO_STEP,
            dependent);
  }

  Decision decide(PassInfo info, UnitPath unit, Reach reach, @Nullable Decision dependent) {
    Decision named = byName(info, unit, reach, dependent == Decision.MANDATORY);
    if (info.isMandatory() || dependent == Decision.MANDATORY) {
      return Decision.MANDATORY;
    }
    if (named != null || dependent == null) {
      return named != null ? named : Decision.byLevel(info, optLevel);
    }
    // A prerequisite runs whatever its level, and is as safe from a veto as the pass that needs it.
    return dependent == Decision.OPTIONAL ? Decision.byLevel(info, Integer.MAX_VALUE) : dependent;
  }

  /**
   * Applies the names with a unit to a step that covers all units. It runs if it is on for any.
   *
   * @param skipped gets the names of the units that it must leave alone
   */
  public Decision decideUnits(
      PassInfo info, Decision whole, UnitList<?, ?> units, Set<String> skipped) {
    Decision decision = whole;
    for (int i = 0; i < units.size(); i++) {
      UnitPath unit = units.pathOf(i);
      Decision named = byName(info, unit, Reach.UNIT_OF_STEP, whole == Decision.MANDATORY);
      if (named == Decision.REQUIRED) {
        decision = whole == Decision.MANDATORY ? whole : Decision.stronger(whole, named);
      } else if (named != null || !whole.isOn()) {
        skipped.add(unit.name());
      }
    }
    return requireNonNull(decision);
  }

  /** Returns {@code DISABLED} or {@code REQUIRED} if a name says so, and otherwise null. */
  private @Nullable Decision byName(PassInfo info, UnitPath unit, Reach reach, boolean isNeeded) {
    Decision decision = null;
    for (PassFilter filter : filters) {
      decision = Decision.stronger(decision, filter.decide(info.name(), unit, reach));
    }
    if (decision == Decision.DISABLED && (isNeeded || info.isMandatory())) {
      throw PassFilter.cannotDisable(info);
    }
    return decision;
  }

  public boolean hasNames() {
    return filters.length > 0;
  }

  // The two counts.

  Numbering numbering() {
    return numbering;
  }

  @Nullable Numbering outsideNumbering() {
    return outsideNumbering;
  }

  private Numbering numbering(Caller caller) {
    return caller == Caller.OUTSIDE && outsideNumbering != null ? outsideNumbering : numbering;
  }

  /** Counting takes memory for every unit, so it is done only for a caller that reads it. */
  long nextOccurrence(Caller caller, String pass, UnitPath unit) {
    return hooks.readOccurrences(caller) ? numbering(caller).nextOccurrence(pass, unit) : 0;
  }

  /** Returns who is asking about a step or a group that has these settings. */
  Caller caller() {
    return outsideNumbering == null ? Caller.PROGRAM : ThreadState.current().caller();
  }

  /** Returns whether whoever is asking counts the steps under both settings in one sequence. */
  boolean isCountedWith(Settings other) {
    return other == this || numbering(caller()) == other.numbering(caller());
  }

  boolean sharesACountWith(Settings other) {
    return numbering == other.numbering
        || numbering(Caller.OUTSIDE) == other.numbering(Caller.OUTSIDE);
  }

  /** Returns a step around one of these, unless it has no number in the caller's count. */
  @Nullable LiveStep visible(@Nullable LiveStep parent) {
    return parent != null && isCountedWith(parent.settings) ? parent : null;
  }

  // The instruments.

  public StepContext context() {
    return context;
  }

  public Hooks hooks() {
    return hooks;
  }

  boolean isWatched() {
    return watched;
  }

  boolean tracksRuns() {
    return tracksRuns;
  }

  boolean hasMeters() {
    return metered;
  }

  boolean isMeasured() {
    return timed || metered;
  }

  /** Reads the clock, if an instrument needs times. */
  long now() {
    return timed ? context.nanoTime() : 0;
  }

  /** Returns the view for instruments that have said that they never look at the IR. */
  LiveView unreadView() {
    return unreadView;
  }
}
