package dev.flipbook.dump.read.internal.model;

import com.google.common.base.Strings;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Listing;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One step, as a reader fills it in. A log has millions, so what is rare is in the details. */
public final class RecordedStep {
  /** Stands for every unit, in {@link #doubt}. No name holds a line feed. */
  public static final Set<UnitPath> ALL_UNITS = Set.of(UnitPath.WHOLE.child("\n"));

  /** The order in which steps ended, which differs from that of their numbers when they nest. */
  public static final Comparator<RecordedStep> BY_ENDING =
      Comparator.comparingInt(RecordedStep::position);

  private final long number;
  private final String name;
  private final StepUnit unit;
  private final int occurrence;
  private Details details;
  private int position;
  private @Nullable Listing before;
  private @Nullable Listing after;
  private @Nullable Boolean changed;
  private @Nullable String failure;
  private @Nullable String note;
  private Set<UnitPath> doubted = Set.of();
  private Set<UnitPath> candidates = Set.of();
  private boolean startsInput;
  private boolean partlyKnown;
  private boolean rejected;
  private boolean lateOutput;
  private Origin origin = Origin.PRINTED;

  /** Where the text of a step's output comes from. */
  public enum Origin {
    PRINTED,
    /** The log only says that nothing changed, so the text is the last one, which may be stale. */
    LAST_TEXT,
    /** It was put together from a diff, or from dumps of some of its units. */
    PIECES
  }

  /** What only some runs record. A number that is unknown is -1. */
  public record Details(
      String title,
      long parent,
      List<String> groups,
      Map<String, String> options,
      long totalNanos,
      long selfNanos,
      String skipped,
      Map<String, Long> statistics,
      List<Remark> remarks) {
    private Details with(long around, List<Remark> said) {
      return new Details(
          title, around, groups, options, totalNanos, selfNanos, skipped, statistics, said);
    }

    public static Details titled(String title) {
      return new Details(title, -1, List.of(), Map.of(), -1, -1, "", Map.of(), List.of());
    }
  }

  public RecordedStep(long number, String name, StepUnit unit, int occurrence, Details details) {
    this.number = number;
    this.name = name;
    this.unit = unit;
    this.occurrence = occurrence;
    this.details = details;
  }

  public long number() {
    return number;
  }

  public String name() {
    return name;
  }

  public UnitPath unit() {
    return unit.path();
  }

  /** Returns the units that the step ran on or in, or none if it ran on the whole IR. */
  public List<UnitPath> units() {
    return unit.units();
  }

  public StepUnit ranOn() {
    return unit;
  }

  public int occurrence() {
    return occurrence;
  }

  public Details details() {
    return details;
  }

  public String label() {
    return Step.label(number, name);
  }

  public boolean isSkipped() {
    return !details.skipped.isEmpty();
  }

  /** Returns whether the run itself says that the step did nothing. */
  public boolean leftIrAlone() {
    return isSkipped() || Boolean.FALSE.equals(changed);
  }

  /** Returns whether the step ran on a part of a unit that its name tells from the others. */
  public boolean isOnNamedPart() {
    return unit.share() == StepUnit.Share.NAMED_PART;
  }

  /** Returns the place in the order of endings, in which a child comes before its parent. */
  public int position() {
    return position;
  }

  public @Nullable Listing before() {
    return before;
  }

  public @Nullable Listing after() {
    return after;
  }

  /** Returns what the run itself says. */
  public @Nullable Boolean changed() {
    return changed;
  }

  public Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  public Optional<String> note() {
    return Optional.ofNullable(note);
  }

  /** Returns whether a listing is partly a guess, so that "no difference" proves nothing. */
  public boolean isPartlyKnown() {
    return partlyKnown;
  }

  /** Returns whether the output was printed only after other passes may have changed it. */
  public boolean hasLateOutput() {
    return lateOutput;
  }

  public void setLateOutput(boolean lateOutput) {
    this.lateOutput = lateOutput;
  }

  public Origin origin() {
    return origin;
  }

  public void setOrigin(Origin origin) {
    this.origin = origin;
  }

  public boolean isRejected() {
    return rejected;
  }

  public void setPosition(int position) {
    this.position = position;
  }

  public void setBefore(@Nullable Listing before) {
    this.before = before;
  }

  public void setAfter(@Nullable Listing after) {
    this.after = after;
  }

  public void setChanged(@Nullable Boolean changed) {
    this.changed = changed;
  }

  public void setPartlyKnown(boolean partlyKnown) {
    this.partlyKnown = partlyKnown;
  }

  /**
   * Says that the input's text of these units may be out of date, so that what differs there need
   * not be this step's work. The whole IR's path stands for the lines between units.
   */
  public void doubt(Set<UnitPath> units, String why) {
    doubted = units;
    annotate(why);
  }

  /** Returns the units that {@link #doubt} was given. */
  public Set<UnitPath> doubted() {
    return doubted;
  }

  public boolean isDoubted() {
    return !doubted.isEmpty();
  }

  /** Returns whether the run proves that this step made a part of its difference. */
  public boolean proves(Difference.Part part) {
    return !isDoubted() || !part.units().stream().allMatch(this::doubts);
  }

  public boolean doubts(UnitPath section) {
    return doubted.equals(ALL_UNITS) || doubted.contains(section);
  }

  /** Says that the step ran on one of these units, and that the run does not tell on which. */
  public void setCandidates(Set<UnitPath> units) {
    candidates = Set.copyOf(units);
  }

  /** Returns the units that the step may have run on, or none if {@link #unit} tells. */
  public Set<UnitPath> candidates() {
    return candidates;
  }

  /** Says that nothing before this step was about the same program. */
  public void startInput() {
    startsInput = true;
  }

  public boolean startsInput() {
    return startsInput;
  }

  public void nestIn(RecordedStep parent) {
    details = details.with(parent.number, details.remarks);
  }

  public void addRemark(Remark remark) {
    if (!(details.remarks instanceof ArrayList)) {
      details = details.with(details.parent, new ArrayList<>(details.remarks));
    }
    details.remarks.add(remark);
  }

  @Override
  public String toString() {
    return label() + (unit().isWhole() ? "" : " on " + unit());
  }

  public void fail(String cause) {
    failure = Strings.emptyToNull(cause);
  }

  public void reject(String verdict) {
    fail(verdict);
    rejected = true;
  }

  public void annotate(String text) {
    note = Strings.emptyToNull(text);
  }
}
