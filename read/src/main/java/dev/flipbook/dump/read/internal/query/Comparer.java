package dev.flipbook.dump.read.internal.query;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.model.RecordedStep.Origin;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the first pair of steps at which two runs differ. */
public final class Comparer {
  private final RunView first;
  private final RunView second;
  private final Mask mask;
  private final Supplier<List<Pair>> pairs;

  /** The first pair whose outputs differ only because their inputs did. */
  private @Nullable Pair inherited;

  /** The units that have been compared. The empty name stands for all. */
  private final Set<UnitPath> met = new HashSet<>();

  private boolean inputsDiffer;
  private int withoutIr;

  /** What the first texts that looked alike can't show. A dump of the whole IR shows all. */
  private Optional<String> blindSpot = Optional.empty();

  private boolean metWhole;

  /** The first step at which the texts differ, perhaps only because of how they were printed. */
  private @Nullable RecordedStep unproved;

  /** Two steps that correspond, or one that the other run lacks. */
  public record Pair(@Nullable RecordedStep first, @Nullable RecordedStep second) {}

  /**
   * The pair of steps at which two runs first differ. Both are null if nothing shows that they do.
   *
   * @param sameInput whether both steps are known to have been given the same IR
   */
  public record Result(
      @Nullable RecordedStep first,
      @Nullable RecordedStep second,
      @Nullable Difference change,
      boolean inputsDiffer,
      boolean sameInput,
      List<String> notes,
      Optional<String> doubt) {}

  public Comparer(RunView first, RunView second, Mask mask) {
    this.first = first.with(mask);
    this.second = second.with(mask);
    this.mask = mask;
    this.pairs = Suppliers.memoize(new StepPairing(this.first, this.second)::lineUp);
  }

  /** Returns the steps at which the runs chose differently, the weightiest first. */
  public List<Decisions.Choice> decisions() {
    return Decisions.of(first, second, pairs.get());
  }

  public Result compare() {
    int done = 0;
    for (Pair pair : pairs.get()) {
      first.report("comparing", done++);
      Result difference = compare(pair);
      if (difference != null) {
        return difference;
      }
    }
    if (inherited != null) {
      return result(inherited, outputs(inherited), "every step did the same in both runs");
    }
    return result(new Pair(null, null), null, "");
  }

  private @Nullable Result compare(Pair pair) {
    RecordedStep a = pair.first;
    RecordedStep b = pair.second;
    if (a == null || a.isSkipped()) {
      return b == null ? null : alone(pair, second, b, a, first);
    }
    if (b == null || b.isSkipped()) {
      return alone(pair, first, a, b, second);
    }
    Difference inputs = across(a.before(), b.before());
    boolean firstMeeting = !met.contains(UnitPath.WHOLE) && !met.contains(a.unit());
    boolean differedBefore =
        inputs != null
            && !inputs.isEmpty()
            && (inputsDiffer || (firstMeeting && a.isPartlyKnown() == b.isPartlyKnown()));
    inputsDiffer |= differedBefore;
    Difference outputs = outputs(pair);
    if (!a.failure().map(mask).equals(b.failure().map(mask))) {
      return result(pair, outputs, ending(first, a) + "\n" + ending(second, b));
    }
    if (outputs == null) {
      withoutIr += a.failure().isEmpty() && !Boolean.FALSE.equals(a.changed()) ? 1 : 0;
      boolean disagree =
          !mask.renames()
              && a.changed() != null
              && b.changed() != null
              && !a.changed().equals(b.changed());
      return disagree ? result(pair, null, "it changed the IR in only one run") : null;
    }
    met.add(a.unit());
    boolean whole =
        requireNonNull(a.after()).extent() == Listing.Extent.WHOLE
            && requireNonNull(b.after()).extent() == Listing.Extent.WHOLE;
    metWhole |= whole;
    blindSpot = blindSpot.or(() -> first.blindSpot(a.after()));
    if (outputs.isEmpty()) {
      unproved = whole ? null : unproved;
      if (differedBefore && inherited == null) {
        return result(pair, inputs, "this step made them the same; the diff is of its inputs");
      }
      return null;
    }
    if (differedBefore && work(first, a).equals(work(second, b))) {
      inherited = inherited == null ? pair : inherited;
      return null;
    }
    if (!provesDifference(a, b)) {
      unproved = unproved == null ? a : unproved;
      return null;
    }
    return result(
        pair,
        outputs,
        inputs == null ? "its input was not recorded, so the inputs may already differ" : "");
  }

  /** Returns whether two outputs that differ can't be those of one compile, printed in two ways. */
  private boolean provesDifference(RecordedStep a, RecordedStep b) {
    if (a.origin() == Origin.LAST_TEXT || b.origin() == Origin.LAST_TEXT) {
      return first
          .changed(a)
          .flatMap(own -> second.changed(b).map(other -> !own.equals(other)))
          .orElse(false);
    }
    return a.origin() == b.origin() && a.hasLateOutput() == b.hasLateOutput();
  }

  /** Looks at a step that ran in one run only. It matters if it did something. */
  private @Nullable Result alone(
      Pair pair, RunView run, RecordedStep step, @Nullable RecordedStep skipped, RunView other) {
    Difference change = run.change(step).orElse(null);
    boolean acted =
        change != null
            ? !change.isEmpty()
            : step.before() == null && step.after() != null && isNewUnit(step, other);
    if (!acted
        && step.failure().isEmpty()
        && !(change == null && run.changed(step).orElse(false))) {
      return null;
    }
    if (change != null && step.failure().isEmpty() && run.changed(step).isEmpty()) {
      unproved = unproved == null ? step : unproved;
      return null;
    }
    String note =
        skipped == null
            ? "only " + run.path() + " has this step"
            : "skipped in " + other.path() + ": " + skipped.details().skipped();
    // From the first run's IR to the second's, as for any other pair.
    boolean undo = change != null && run.equals(first);
    return result(
        pair,
        undo ? across(step.after(), step.before()) : change,
        step.failure().isEmpty() ? note : note + "\n" + ending(run, step));
  }

  private static boolean isNewUnit(RecordedStep step, RunView other) {
    return other.steps().stream().noneMatch(theirs -> theirs.unit().equals(step.unit()));
  }

  private Result result(Pair pair, @Nullable Difference change, String note) {
    List<String> notes = new ArrayList<>();
    if (inputsDiffer) {
      notes.add(
          withoutIr == 0
              ? "the inputs already differ"
              : "the inputs, or steps with no IR, already differ");
    }
    if (pair.first != null && pair.second != null && pair.first.number() != pair.second.number()) {
      if (pair.first.number() >= 0 && pair.second.number() >= 0) {
        notes.add("in " + second.path() + " it is " + pair.second.label());
      }
    }
    notes.addAll(note.lines().toList());
    if (unproved != null && (pair.first != null || pair.second != null)) {
      notes.add("they may already differ at " + unproved + ", where they are not printed alike");
    }
    if (withoutIr > 0) {
      notes.add("steps that have no IR to compare: " + withoutIr);
    }
    Difference inputs =
        pair.first == null || pair.second == null
            ? null
            : across(pair.first.before(), pair.second.before());
    return new Result(
        pair.first,
        pair.second,
        change,
        inputsDiffer,
        !inputsDiffer && inputs != null && inputs.isEmpty(),
        List.copyOf(notes),
        pair.first == null && pair.second == null ? doubt() : Optional.empty());
  }

  /** Returns why it proves nothing that no difference was found. */
  private Optional<String> doubt() {
    if (met.isEmpty() && withoutIr > 0) {
      return Optional.of("no step has IR in both runs");
    }
    if (unproved != null) {
      return Optional.of(
          "they may differ at "
              + unproved
              + ", where they are not printed alike; print the whole IR after every pass in both");
    }
    return metWhole ? Optional.empty() : blindSpot;
  }

  private static String ending(RunView run, RecordedStep step) {
    return "in "
        + run.path()
        + step.failure().map(cause -> " it failed: " + cause).orElse(" it finished");
  }

  private List<Long> work(RunView run, RecordedStep step) {
    return run.change(step).map(Difference::signedKeys).orElse(List.of());
  }

  private @Nullable Difference outputs(Pair pair) {
    return pair.first == null || pair.second == null
        ? null
        : across(pair.first.after(), pair.second.after());
  }

  private @Nullable Difference across(@Nullable Listing a, @Nullable Listing b) {
    if (a == null || b == null) {
      return null;
    }
    if (a.extent() == b.extent()) {
      return new Difference(first.sections(a), second.sections(b), mask.acrossRuns());
    }
    if (a.extent() == Listing.Extent.FRAGMENT || b.extent() == Listing.Extent.FRAGMENT) {
      return null;
    }
    // One run was printed with module scope, and the other was not.
    List<Section> part =
        a.extent() == Listing.Extent.UNITS ? first.sections(a) : second.sections(b);
    return new Difference(
        twins(part, first.sections(a)), twins(part, second.sections(b)), mask.acrossRuns());
  }

  private static List<Section> twins(List<Section> part, List<Section> sections) {
    return part.stream()
        .flatMap(own -> sections.stream().filter(s -> s.unit().equals(own.unit())))
        .map(s -> s.shownAt(0))
        .toList();
  }

  /** Returns every step of both runs, each with its partner if it has one. */
  public List<Pair> lineUp() {
    return pairs.get();
  }
}
