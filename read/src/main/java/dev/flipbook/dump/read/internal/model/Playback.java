package dev.flipbook.dump.read.internal.model;

import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Follows the IR through a run: the last text of each unit, and which of those texts may be out of
 * date. A unit is in doubt from a step that may have changed it unseen until it is next shown.
 *
 * <p>The reader of a log shows it each dump as it comes. A query has it play recorded steps, in the
 * order of their endings.
 */
public final class Playback {
  /** Why a text is in doubt after a step that has no output. */
  public static final String NOT_PRINTED = "includes the work of passes whose IR was not printed";

  private final IrState state = new IrState();
  private final NavigableMap<UnitPath, Doubt> doubts = new TreeMap<>();
  private final @Nullable Predicate<UnitPath> scope;
  private final Map<Long, RecordedStep> parents = new HashMap<>();
  private final Set<RecordedStep> begun = new HashSet<>();

  /** The steps to come with which another input starts. A filter may have left out any of them. */
  private final Deque<RecordedStep> inputs = new ArrayDeque<>();

  /** Why a unit's text may be out of date, and since which step. */
  public record Doubt(RecordedStep since, String why) {}

  /** Hears what each step did to the IR. */
  public interface Listener {
    /** Hears how a step's input differs from what was known. Its parent, if any, did that. */
    default void began(
        RecordedStep step, @Nullable RecordedStep parent, List<IrState.Swap> swaps) {}

    default void ended(RecordedStep step, List<IrState.Swap> swaps) {}
  }

  /** Starts on a run that is still being read. */
  public Playback() {
    this.scope = null;
  }

  /** Starts on some steps of a run, and follows the units in a scope, or with none all. */
  public Playback(History history, List<RecordedStep> steps, @Nullable Predicate<UnitPath> scope) {
    this.scope = scope;
    Set<Long> numbers =
        steps.stream().map(step -> step.details().parent()).collect(Collectors.toSet());
    steps.stream()
        .filter(step -> step.number() >= 0 && numbers.contains(step.number()))
        .forEach(step -> parents.put(step.number(), step));
    history.steps().stream().filter(RecordedStep::startsInput).forEach(inputs::add);
  }

  public IrState state() {
    return state;
  }

  /** Returns the units in doubt. The path of the whole IR stands for the lines between units. */
  public Map<UnitPath, Doubt> doubts() {
    return Collections.unmodifiableMap(doubts);
  }

  public boolean hasChildren(RecordedStep step) {
    return parents.containsKey(step.number());
  }

  /** Takes the IR, or some units of it, as a dump shows them. */
  public void show(Listing listing) {
    state.apply(listing.extent(), listing.sections());
    settle(listing);
  }

  /** Takes a step's input or output. A part of a unit is placed by the input's text. */
  public List<IrState.Swap> show(@Nullable Listing input, @Nullable Listing shown) {
    List<IrState.Swap> swaps = state.apply(input, shown, scope);
    if (shown != null) {
      settle(shown);
    }
    return swaps;
  }

  public void doubt(UnitPath unit, Doubt doubt) {
    doubts.put(unit, doubt);
  }

  /** Doubts all that a step may have changed. */
  public void doubtWorkOf(RecordedStep step) {
    Doubt doubt = new Doubt(step, NOT_PRINTED);
    Collection<UnitPath> units = step.candidates().isEmpty() ? step.units() : step.candidates();
    if (units.isEmpty()) {
      doubt(UnitPath.WHOLE, doubt);
      state.sections().forEach(section -> doubt(section.unit(), doubt));
    }
    for (UnitPath unit : units) {
      doubt(unit, doubt);
      state.get(unit).forEach(section -> doubt(section.unit(), doubt));
    }
  }

  public void forget() {
    state.clear();
    doubts.clear();
  }

  /** Plays the next step that ends, and before it the beginnings of the steps around it. */
  public void play(RecordedStep step, Listener listener) {
    while (!inputs.isEmpty() && inputs.getFirst().number() <= step.number()) {
      inputs.remove();
      forget();
    }
    begin(step, listener);
    // An idle step's children may have run on another IR.
    boolean restored = step.after() == null && step.leftIrAlone() && hasChildren(step);
    List<IrState.Swap> swaps = show(step.before(), restored ? step.before() : step.after());
    if (hidesItsWork(step)) {
      doubtWorkOf(step);
    }
    listener.ended(step, swaps);
  }

  /** Passes over a step, since a later one shows the whole IR. */
  public void skip(RecordedStep step) {
    RecordedStep around = parents.get(step.details().parent());
    while (around != null && begun.add(around)) {
      around = parents.get(around.details().parent());
    }
  }

  private void begin(RecordedStep step, Listener listener) {
    if (hasChildren(step) && !begun.add(step)) {
      return;
    }
    RecordedStep parent = parents.get(step.details().parent());
    if (parent != null) {
      begin(parent, listener);
    }
    listener.began(step, parent, show(step.before(), step.before()));
  }

  private static boolean hidesItsWork(RecordedStep step) {
    Listing before = step.before();
    Listing after = step.after();
    return !step.leftIrAlone()
        && (after == null
            || step.hasLateOutput()
            || (after.extent() == Extent.FRAGMENT
                && (before == null || !Section.same(before.sections(), after.sections()))));
  }

  /** Ends the doubts about the units that a listing shows, and about those inside them. */
  private void settle(Listing shown) {
    if (shown.extent() == Extent.WHOLE) {
      doubts.clear();
    } else if (shown.extent() == Extent.UNITS && !doubts.isEmpty()) {
      for (Section section : shown.sections(scope == null ? any -> true : scope)) {
        Iterator<UnitPath> from = doubts.tailMap(section.unit()).keySet().iterator();
        while (from.hasNext() && from.next().startsWith(section.unit())) {
          from.remove();
        }
      }
    }
  }
}
