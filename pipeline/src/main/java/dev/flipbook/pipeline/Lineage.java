package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The instruments and pass names that hold in one context: those of the contexts from which it
 * inherits, and then its own. A change to an ancestor reaches its heirs.
 */
final class Lineage {
  /** An exception that is kept and thrown again and again must not grow for ever. */
  private static final int MOST_NOTES = 16;

  final Selection selection;
  final Roster roster = new Roster();
  private final Numbering numbering;
  private final boolean checking;

  /** The ancestors, and then this. */
  private final List<Lineage> line;

  private final Set<Lineage> heirs = ConcurrentHashMap.newKeySet();

  volatile Audience audience = Audience.NONE;

  /** Whether a pass's level is all there is to look at. */
  volatile boolean plain = true;

  volatile boolean closed;
  private volatile Selection[] selections = {};
  private volatile @Nullable Failure lastFailure;

  private record Failure(Step step, Throwable cause) {}

  Lineage(List<Lineage> parents, Selection selection, boolean checking, Numbering numbering) {
    this.selection = selection;
    this.checking = checking;
    this.numbering = numbering;
    Set<Lineage> all = new LinkedHashSet<>();
    for (Lineage parent : parents) {
      all.addAll(parent.line);
    }
    all.add(this);
    this.line = List.copyOf(all);
  }

  /** Starts to follow the changes to the ancestors. */
  void join() {
    for (Lineage ancestor : line) {
      if (ancestor != this) {
        ancestor.heirs.add(this);
      }
    }
  }

  void leave() {
    for (Lineage ancestor : line) {
      ancestor.heirs.remove(this);
    }
  }

  boolean includes(Lineage other) {
    return line.contains(other);
  }

  void copyWholeNames(PassContext.Builder builder) {
    line.forEach(each -> each.selection.copyWholeNames(builder));
  }

  /** Takes in a change to the roster or the selection, here and in every heir. */
  void refresh() {
    gather();
    heirs.forEach(Lineage::gather);
  }

  private synchronized void gather() {
    List<PassInstrument> instruments = new ArrayList<>();
    List<Selection> names = new ArrayList<>();
    Needs needs = Needs.NOTHING;
    boolean check = false;
    for (Lineage each : line) {
      Roster.Members members = closed ? Roster.Members.NONE : each.roster.members();
      instruments.addAll(members.instruments());
      needs = needs.and(members.needs());
      check |= each.checking;
      if (!each.selection.isEmpty()) {
        names.add(each.selection);
      }
    }
    if (!instruments.isEmpty()) {
      numbering.watch();
    }
    audience = new Audience(instruments, needs, check);
    selections = names.toArray(new Selection[0]);
    plain = instruments.isEmpty() && names.isEmpty();
  }

  /**
   * Decides whether a pass that has been reached is on.
   *
   * @param inherited the demand for the pass that needs this one, if it is a prerequisite
   */
  Demand demand(PassInfo info, String unit, int optLevel, @Nullable Demand inherited) {
    boolean disabled = false;
    boolean required = inherited == Demand.REQUIRED;
    for (Selection names : selections) {
      Demand said = names.reach(info.name(), unit);
      disabled |= said == Demand.DISABLED;
      required |= said == Demand.REQUIRED;
    }
    if (info.isMandatory() || inherited == Demand.MANDATORY) {
      if (disabled) {
        throw Selection.cannotDisable(info);
      }
      return Demand.MANDATORY;
    }
    if (disabled || required) {
      return disabled ? Demand.DISABLED : Demand.REQUIRED;
    }
    if (inherited == null && info.optLevel() > optLevel) {
      return Demand.ABOVE_LEVEL;
    }
    return info.isEssential() ? Demand.REQUIRED : Demand.OPTIONAL;
  }

  /** Records a failure, and names the step in a note on the exception. */
  @SuppressWarnings("ReferenceEquality")
  void blame(Step step, Throwable cause) {
    Failure last = lastFailure;
    if (last != null && last.cause == cause && last.step.number() > step.number()) {
      return; // It is passing through the parent of the step that threw it.
    }
    for (Lineage each : line) {
      each.lastFailure = new Failure(step, cause);
    }
    if (cause.getSuppressed().length < MOST_NOTES) {
      cause.addSuppressed(new FlipbookException("in " + step));
    }
  }

  Optional<Step> lastFailedStep() {
    return Optional.ofNullable(lastFailure).map(Failure::step);
  }
}
