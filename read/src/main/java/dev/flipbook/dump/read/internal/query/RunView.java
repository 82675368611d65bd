package dev.flipbook.dump.read.internal.query;

import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.Playback;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Aligner;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.FileListing;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.SourceLine;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.UnitPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run as far as it concerns some units: its steps, their texts, and what each changed. */
public final class RunView {
  private final Path path;
  private final History history;
  private final List<String> notices;
  private final @Nullable Predicate<UnitPath> units;
  private final Consumer<String> progress;
  private final List<RecordedStep> steps;
  private final Mask mask;
  private final Aligner aligner;

  /** Whoever asks whether a step changed the IR mostly asks next what it changed. */
  private volatile @Nullable Recent recent;

  /** By the hash of a section, since most steps leave theirs as it was. */
  private final Map<Long, Optional<String>> blindSpots = new ConcurrentHashMap<>();

  private record Recent(RecordedStep step, Difference difference) {}

  public RunView(Path path, History history, List<String> notices, Consumer<String> progress) {
    this.path = path;
    this.history = history;
    this.notices = notices;
    this.progress = progress;
    this.units = null;
    this.steps = history.steps();
    this.mask = Mask.NONE;
    this.aligner = Aligner.ofSteps();
  }

  private RunView(RunView run, @Nullable Predicate<UnitPath> units, Mask mask, Aligner aligner) {
    this.aligner = aligner;
    this.path = run.path;
    this.history = run.history;
    this.notices = run.notices;
    this.progress = run.progress;
    this.units = units;
    this.mask = mask;
    this.steps =
        units == null
            ? run.steps
            : run.steps.stream().filter(step -> concerns(step, units)).toList();
  }

  /** Keeps the units that a user's filter names. */
  public RunView onlyUnits(Predicate<String> filter) {
    return onlyPaths(unit -> accepts(filter, unit));
  }

  public RunView onlyPaths(Predicate<UnitPath> filter) {
    return new RunView(this, units == null ? filter : units.and(filter), mask, aligner);
  }

  public RunView with(Mask overlooked) {
    return new RunView(this, units, overlooked, aligner);
  }

  /**
   * Returns a view that gets its alignments from here, so that several questions can share them.
   */
  public RunView with(Aligner source) {
    return new RunView(this, units, mask, source);
  }

  public Aligner aligner() {
    return aligner;
  }

  public @Nullable Predicate<UnitPath> filter() {
    return units;
  }

  public Consumer<String> progress() {
    return progress;
  }

  public Mask mask() {
    return mask;
  }

  /** Returns the steps in the order of their endings. */
  public Stream<RecordedStep> ended() {
    return steps.stream().sorted(RecordedStep.BY_ENDING);
  }

  public Path path() {
    return path;
  }

  public History history() {
    return history;
  }

  public List<String> notices() {
    return notices;
  }

  public List<RecordedStep> steps() {
    return steps;
  }

  public Stream<String> units() {
    return steps.stream()
        .flatMap(step -> Stream.of(step.before(), step.after()))
        .filter(Objects::nonNull)
        .flatMap(listing -> listing.sections(units).stream())
        .map(Section::unit)
        .filter(unit -> !unit.isWhole())
        .map(UnitPath::toString)
        .distinct();
  }

  public Optional<String> textBefore(RecordedStep step) {
    return Optional.ofNullable(step.before())
        .flatMap(listing -> text(listing, step.position() - 1));
  }

  public Optional<String> textAfter(RecordedStep step) {
    if (step.after() == null && step.leftIrAlone()) {
      return new KnownIr(history, step.position(), scopeOf(step, step))
          .text(mask.source())
          .filter(text -> !text.isEmpty());
    }
    return Optional.ofNullable(step.after()).flatMap(listing -> text(listing, step.position()));
  }

  /** Returns the text that a step which left the IR alone ran on, if none of it is out of date. */
  List<Section> lastKnown(RecordedStep step) {
    KnownIr known = new KnownIr(history, step.position(), scopeOf(step, step));
    return known.text(null).isPresent() ? known.sections() : List.of();
  }

  public Optional<Difference> change(RecordedStep step) {
    Recent last = recent;
    if (last != null && last.step.equals(step)) {
      return Optional.of(last.difference);
    }
    if (step.before() == null || step.after() == null) {
      return step.leftIrAlone()
          ? Optional.of(new Difference(List.of(), List.of(), mask))
          : Optional.empty();
    }
    Difference difference =
        new Difference(sections(step.before()), sections(step.after()), mask, aligner);
    recent = new Recent(step, difference);
    return Optional.of(difference);
  }

  /** Returns whether a step changed the IR, or nothing if the run does not prove either. */
  public Optional<Boolean> changed(RecordedStep step) {
    if (step.leftIrAlone()) {
      return Optional.of(false);
    }
    // What the run says is of the step's whole unit, and counts a renaming too.
    boolean said = step.changed() != null;
    if (said && units == null && mask.equals(Mask.NONE)) {
      return Optional.of(true);
    }
    Difference change = change(step).orElse(null);
    if (change == null) {
      return said && mask.source() == null && (units == null || !step.unit().isWhole())
          ? Optional.of(true)
          : Optional.empty();
    }
    if (change.isEmpty()) {
      // A filter by path hides the text of a step whose path is unknown.
      boolean hidden = !step.candidates().isEmpty() && sections(step.after()).isEmpty();
      return step.isPartlyKnown() || hidden || blindSpot(step).isPresent()
          ? Optional.empty()
          : Optional.of(false);
    }
    boolean proven =
        (said && mask.source() == null)
            || !step.isDoubted()
            || change.parts().stream().anyMatch(part -> step.proves(part) && !part.isEmpty());
    return proven ? Optional.of(true) : Optional.empty();
  }

  /** Returns what a step's dumps can't show, if they look alike and the run does not say more. */
  public Optional<String> blindSpot(RecordedStep step) {
    return step.changed() != null
            || step.isSkipped()
            || change(step).filter(Difference::isEmpty).isEmpty()
        ? Optional.empty()
        : blindSpot(step.after());
  }

  /** Returns what the text of a listing can't show. */
  Optional<String> blindSpot(@Nullable Listing listing) {
    return listing == null || listing.extent() == Extent.WHOLE
        ? Optional.empty()
        : sections(listing).stream()
            .flatMap(
                section ->
                    blindSpots
                        .computeIfAbsent(section.hash(), unused -> blindSpot(section))
                        .stream())
            .findFirst();
  }

  private Optional<String> blindSpot(Section section) {
    return section.lines().stream()
        .map(mask)
        .map(section.syntax()::blindSpot)
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** Returns the difference between the IR after two steps, if the run shows all that differs. */
  public Optional<Difference> between(RecordedStep first, RecordedStep second) {
    if (Stream.of(first, second)
        .anyMatch(step -> step.hasLateOutput() || (step.after() == null && !step.leftIrAlone()))) {
      return Optional.empty();
    }
    if (showTheSamePart(first, second)) {
      return Optional.of(new Difference(sections(first.after()), sections(second.after()), mask));
    }
    Predicate<UnitPath> scope = scopeOf(first, second);
    return new KnownIr(history, first.position(), scope)
        .differenceTo(new KnownIr(history, second.position(), scope), mask);
  }

  private boolean showTheSamePart(RecordedStep first, RecordedStep second) {
    Listing a = first.after();
    Listing b = second.after();
    if (a == null || b == null || a.extent() != b.extent()) {
      return false;
    }
    boolean oneUnit = first.unit().equals(second.unit());
    if (a.extent() != Extent.FRAGMENT) {
      return oneUnit;
    }
    return (oneUnit && first.isOnNamedPart())
        || (first.position() <= second.position()
            ? leadsTo(first, second)
            : leadsTo(second, first));
  }

  /** Returns whether each step from one to a later one was given what the last one left. */
  private boolean leadsTo(RecordedStep from, RecordedStep to) {
    Listing last = from.after();
    for (RecordedStep step : history.ended().subList(from.position() + 1, to.position() + 1)) {
      if (step.after() != null || !step.leftIrAlone()) {
        if (last == null || !last.equals(step.before())) {
          return false;
        }
        last = step.after();
      }
    }
    return true;
  }

  public List<Section> sections(@Nullable Listing listing) {
    return listing == null ? List.of() : listing.sections(units);
  }

  Playback playback() {
    return new Playback(history, steps, units);
  }

  /** Plays up to the end of the step at this position. */
  void play(Playback playback, int position, String activity, Playback.Listener listener) {
    int done = 0;
    for (RecordedStep step : ended().filter(step -> step.position() <= position).toList()) {
      report(activity, done++);
      playback.play(step, listener);
    }
  }

  /** Returns the last text of every unit. */
  public List<Section> lastSections() {
    Playback playback = playback();
    play(playback, Integer.MAX_VALUE, "reading", new Playback.Listener() {});
    return playback.state().sections();
  }

  /** Tells the user how far a pass over the steps is. */
  public void report(String activity, int done) {
    if (done % Math.max(1, steps.size() / 200) == 0) {
      progress.accept(activity + " step " + done + " of " + steps.size());
    }
  }

  /** Returns whether the filters on units and on the source let a remark through. */
  public boolean accepts(Remark remark) {
    SourceLine source = mask.source();
    return (source == null || source.covers(remark.location().orElse(null)))
        && (units == null
            || remark.unit().isEmpty()
            || units.test(Section.unitNamed(remark.unit())));
  }

  private static boolean concerns(RecordedStep step, Predicate<UnitPath> units) {
    Listing after = step.after();
    return step.unit().isWhole()
        || units.test(step.unit())
        || step.units().stream().anyMatch(units)
        || (after != null
            && !(after instanceof FileListing)
            && after.extent() != Extent.WHOLE
            && !after.sections(units).isEmpty())
        || step.candidates().stream().anyMatch(units);
  }

  /** A filter may name a unit by its path, by a part of that, or by the path of one around it. */
  private static boolean accepts(Predicate<String> filter, UnitPath unit) {
    List<String> names = unit.names();
    boolean accepted = filter.test(unit.toString());
    for (int i = 1; !accepted && i < names.size(); i++) {
      accepted =
          filter.test(String.join("/", names.subList(0, i)))
              || filter.test(names.get(i - 1))
              || filter.test(String.join("/", names.subList(i, names.size())));
    }
    return accepted;
  }

  private Optional<String> text(Listing listing, int position) {
    SourceLine source = mask.source();
    if (source != null) {
      return Optional.of(Locations.textFrom(source, sections(listing)));
    }
    if (units == null) {
      return Optional.of(listing.text());
    }
    List<Section> own = listing.sections(units);
    boolean elsewhere = own.isEmpty() && listing.extent() != Extent.WHOLE;
    return elsewhere
        ? new KnownIr(history, position, units).text(null)
        : Optional.of(Listing.join(own));
  }

  /** Returns the units that two steps share as their subject; null stands for the whole IR. */
  private @Nullable Predicate<UnitPath> scopeOf(RecordedStep first, RecordedStep second) {
    List<UnitPath> functions = first.units();
    return units == null && !functions.isEmpty() && functions.equals(second.units())
        ? unit -> functions.stream().anyMatch(unit::startsWith)
        : units;
  }
}
