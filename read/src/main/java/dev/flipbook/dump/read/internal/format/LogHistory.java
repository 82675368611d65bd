package dev.flipbook.dump.read.internal.format;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.IrState;
import dev.flipbook.dump.read.internal.model.Occurrences;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.dump.read.internal.model.Playback;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.model.RecordedStep.Origin;
import dev.flipbook.dump.read.internal.model.StepUnit;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.pipeline.UnitPath;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the dumps of a log into steps, and works out the input of each where it was not printed. A
 * subclass knows one compiler: its headers, its units, and what its dumps leave out.
 *
 * <p>An input that was not printed is the last text of the same unit. Where something else may have
 * changed that text since, the unit is in doubt, and a step that meets it says so.
 */
public abstract class LogHistory {
  private static final int MOST_OPEN_STEPS = 64;
  private static final List<String> CRASHES =
      List.of("PLEASE submit a bug", "Stack dump:", "LLVM ERROR", "Traceback (most recent");

  protected final Input input;
  private final Playback playback = new Playback();
  private final Map<UnitPath, Playback.Doubt> doubts = playback.doubts();
  protected final IrState state = playback.state();
  protected final List<RecordedStep> steps = new ArrayList<>();

  private final String origin;
  private final Occurrences occurrences = new Occurrences();
  private final Map<String, RecordedStep.Details> titles = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();
  private final Map<UnitPath, StepUnit> units = new HashMap<>();

  /** By unit, the steps that have been printed before and not yet after, the latest first. */
  private final Map<UnitPath, Deque<RecordedStep>> begun = new HashMap<>();

  /** By unit, the step that got no dump after it, and whose result is not yet seen. */
  private final Map<UnitPath, RecordedStep> unsettled = new HashMap<>();

  /** The passes that were printed both before and after. */
  private final Set<String> answered = new HashSet<>();

  private final StrayLines strays = new StrayLines(this::isChatter);

  /** The remarks that were printed since the dump before the current one. */
  private List<PassRemark> said = List.of();

  private final List<PassRemark> unplaced = new ArrayList<>();
  private final List<PassRemark> late = new ArrayList<>();

  private @Nullable Listing latest;
  private int endings;
  private int unanswered;
  private boolean printsUnchanged;
  private boolean crashed;
  private boolean restarted;

  protected LogHistory(String origin, Input input) {
    this.origin = origin;
    this.input = input;
  }

  /** Returns the header on this line, or null. */
  protected abstract @Nullable Header header(LineCursor line);

  /** Returns a splitter for the dump that follows a header. */
  protected abstract Splitter splitter(Header header, Source source);

  /** Takes a dump that has been split. */
  protected void accept(Header header, Splitter dump) {
    record(header, Section.unitNamed(header.unit()), share(dump.extent(), dump.finish()));
  }

  /** Returns what the compiler means by the name that it gives a step's unit. */
  protected StepUnit describe(UnitPath unit) {
    return StepUnit.of(unit);
  }

  /** Hears of each file of a directory before its lines, and returns what its name says of them. */
  protected @Nullable Header enter(Path file) {
    return null;
  }

  /** Returns whether a line outside the dumps is something that this compiler is known to print. */
  protected boolean isChatter(String line) {
    return false;
  }

  /**
   * Returns whether the log proves that a remark, printed just before a step ended, is that step's.
   */
  protected boolean isOwn(PassRemark remark, RecordedStep step) {
    return true;
  }

  /** Hears of a header, which shows that the compiler was still alive. */
  final void startDump() {
    crashed = false;
    List<PassRemark> since = strays.takeRemarks();
    if (!since.isEmpty()) {
      since.stream().filter(PassRemark::late).forEach(late::add);
      said = Stream.concat(said.stream(), since.stream().filter(remark -> !remark.late())).toList();
    }
  }

  /** Takes a line that is neither a header nor IR. */
  final void stray(LineCursor line, Source source) {
    if (!crashed) {
      strays.read(line, source);
    }
  }

  /** Returns the remarks that precede the current dump, for a reader that records it later. */
  protected final List<PassRemark> takeRemarks() {
    List<PassRemark> taken = said;
    said = List.of();
    return taken;
  }

  /** Makes these the remarks that precede the dump that is recorded next. */
  protected final void replayRemarks(List<PassRemark> remarks) {
    said = remarks;
  }

  /** Gives the waiting remarks to the step that was running when they were printed. */
  private void placeRemarks(@Nullable RecordedStep step) {
    for (PassRemark remark : takeRemarks()) {
      if (step != null && isOwn(remark, step)) {
        remark.giveTo(step);
      } else {
        unplaced.add(remark);
      }
    }
  }

  /** Returns the last step, if it was printed before and not yet after. */
  private @Nullable RecordedStep running() {
    RecordedStep last = Iterables.getLast(steps, null);
    return last != null && last.equals(openStep(last.unit(), last.name())) ? last : null;
  }

  /** Sees each line that is no header. */
  protected void inspect(LineCursor line) {
    int first = line.at(0);
    if (first >= 'L' && first <= 'T') {
      crashed |= CRASHES.stream().anyMatch(line::startsWith);
    }
  }

  /** Returns what has been read. */
  protected History finish() {
    RecordedStep last = running();
    placeRemarks(last);
    strays
        .takeRemarks()
        .forEach(
            remark -> {
              replayRemarks(List.of(remark));
              if (remark.late()) {
                late.addAll(takeRemarks());
              }
              placeRemarks(last);
            });
    unplaced.addAll(RemarkPlacer.place(late, steps));
    strays.leftOver().ifPresent(input::notice);
    if (last != null) {
      // A compiler that prints only changes also ends on a dump before a pass, and is well.
      boolean expected = answered.contains(last.name()) || (answered.size() > 1 && unanswered == 1);
      if (crashed || (expected && printsUnchanged)) {
        last.fail("the log ends inside this pass");
      } else if (!answered.isEmpty()) {
        last.annotate("no dump follows it, as when only changes are printed");
      }
    }
    if (endings > steps.size()) {
      List<RecordedStep> ended = new ArrayList<>(steps);
      ended.sort(RecordedStep.BY_ENDING);
      for (int i = 0; i < ended.size(); i++) {
        ended.get(i).setPosition(i);
      }
    }
    return new History(origin, steps).withRemarks(unplaced);
  }

  /** Adds a dump from before or after a pass, and returns the step that it belongs to. */
  protected final RecordedStep record(Header header, UnitPath unit, @Nullable Listing listing) {
    if (header.kind() == Header.Kind.BEFORE) {
      if (!said.isEmpty()) {
        placeRemarks(running());
      }
      return begin(header, unit, listing);
    }
    RecordedStep step = end(header, unit, listing);
    if (!said.isEmpty()) {
      placeRemarks(step);
    }
    return step;
  }

  /** Adds a step whose one dump holds both its input and its output. */
  protected final RecordedStep record(
      Header header, UnitPath unit, @Nullable Listing before, @Nullable Listing after) {
    RecordedStep open = openStep(unit, header.pass());
    (open == null ? begin(header, unit, before) : open).setBefore(before);
    return record(header, unit, after);
  }

  /** Works out the input of a step that printed only this output. */
  protected void findInput(RecordedStep step, Listing output) {
    Listing known = output.extent() == Extent.FRAGMENT ? null : known(output);
    step.setBefore(known);
    step.setPartlyKnown(
        !state.isWhole()
            && output.sections().stream().anyMatch(section -> state.get(section.unit()).isEmpty()));
    if (known != null) {
      checkDoubts(step, known, output, doubts);
    }
  }

  /** Says that something which the log does not show may have changed a unit. */
  protected final void doubt(UnitPath unit, String why) {
    if (!doubts.containsKey(unit)) {
      playback.doubt(unit, new Playback.Doubt(steps.get(steps.size() - 1), why));
    }
  }

  /** Forgets the IR so far, since what follows is another program. */
  protected final void restart() {
    input.notice(Input.SEVERAL_INPUTS);
    forget();
    restarted = true;
  }

  protected final void forget() {
    playback.forget();
    unsettled.clear();
  }

  /** Says that the next sight of a unit does not show what the last pass on it left. */
  protected final void loseOutput(UnitPath unit) {
    unsettled.remove(unit);
  }

  protected void observe(Listing listing) {
    playback.show(listing);
  }

  /** Makes a listing of objects that earlier steps hold already, wherever the text is the same. */
  protected final @Nullable Listing share(Extent extent, List<Section> sections) {
    Map<Long, Section> whole = extent == Extent.WHOLE ? new HashMap<>() : Map.of();
    if (extent == Extent.WHOLE) {
      state.sections().forEach(section -> whole.put(section.hash(), section));
    }
    List<Section> shared = new ArrayList<>(sections.size());
    for (Section section : sections) {
      if (extent == Extent.WHOLE || !section.unit().isWhole()) {
        Section old =
            extent == Extent.WHOLE
                ? whole.get(section.hash())
                : Iterables.getFirst(state.get(section.unit()), null);
        boolean same = old != null && old.sameContent(section) && old.sameContext(section);
        shared.add(old != null && same ? old.shownAt(section.shownIndent()) : section);
      }
    }
    return shared.isEmpty() ? null : listing(extent, shared);
  }

  protected final @Nullable RecordedStep openStep(UnitPath unit, String pass) {
    Deque<RecordedStep> open = begun.get(unit);
    return open == null ? null : Iterables.find(open, step -> step.name().equals(pass), null);
  }

  private RecordedStep begin(Header header, UnitPath unit, @Nullable Listing listing) {
    RecordedStep previous = Iterables.getLast(steps, null);
    RecordedStep step = newStep(header, unit);
    if (listing != null && listing.extent() != Extent.FRAGMENT) {
      Map<UnitPath, Playback.Doubt> doubted = doubts.isEmpty() ? Map.of() : Map.copyOf(doubts);
      observe(listing);
      settle(previous, step, listing, doubted);
    }
    step.setBefore(listing);
    Deque<RecordedStep> open = begun.computeIfAbsent(step.unit(), unused -> new ArrayDeque<>(1));
    open.push(step);
    if (open.size() > MOST_OPEN_STEPS) {
      open.removeLast();
    }
    unanswered++;
    return step;
  }

  /** With no dump after a pass, the next sight of its unit is the best account of what it did. */
  private void settle(
      @Nullable RecordedStep previous,
      RecordedStep next,
      Listing sight,
      Map<UnitPath, Playback.Doubt> doubted) {
    boolean whole = sight.extent() == Extent.WHOLE;
    List<UnitPath> shown =
        whole ? List.of(UnitPath.WHOLE) : Lists.transform(sight.sections(), Section::unit);
    for (UnitPath unit : whole ? List.copyOf(unsettled.keySet()) : shown) {
      RecordedStep step = unsettled.remove(unit);
      if (step != null) {
        Listing before = requireNonNull(step.before());
        Listing after = known(before);
        step.setAfter(after);
        checkDoubts(step, before, after == null ? before : after, doubted);
        step.setLateOutput(step.isDoubted());
      }
    }
    if (!whole && previous != null && unsettled.remove(UnitPath.WHOLE, previous)) {
      previous.setAfter(known(requireNonNull(previous.before())));
      previous.setPartlyKnown(true);
      previous.setOrigin(Origin.PIECES);
    }
    shown.forEach(unit -> unsettled.put(unit, next));
  }

  private RecordedStep end(Header header, UnitPath unit, @Nullable Listing listing) {
    RecordedStep step = openStep(unit, header.pass());
    if (step == null) {
      step = newStep(header, unit);
    } else {
      resume(step);
    }
    Listing printed = step.before();
    if (listing != null) {
      if (printed == null || printed.extent() != listing.extent()) {
        findInput(step, listing);
      } else {
        printsUnchanged |= Section.same(printed.sections(), listing.sections());
      }
      step.setAfter(listing);
      observe(listing);
    } else if (header.kind() == Header.Kind.UNCHANGED) {
      printsUnchanged = true;
      step.setChanged(false);
      step.setBefore(
          printed != null || step.ranOn().isPart() || isInDoubt(step) ? printed : lastText(step));
      step.setAfter(step.before());
      step.setOrigin(printed == null ? Origin.LAST_TEXT : Origin.PRINTED);
    } else if (header.kind() == Header.Kind.DELETED) {
      step.setChanged(true);
    }
    if (unit.isWhole()) {
      unsettled.clear();
    } else if (!unsettled.isEmpty()) {
      unsettled.remove(UnitPath.WHOLE);
      step.units().forEach(unsettled::remove);
      if (listing != null) {
        listing.sections().forEach(section -> unsettled.remove(section.unit()));
      }
    }
    if (header.kind() == Header.Kind.FAILED) {
      step.fail("the pass failed");
    }
    return step;
  }

  /** Ends a step that was printed before. If it had the whole IR, those since ran inside it. */
  private void resume(RecordedStep step) {
    requireNonNull(begun.get(step.unit())).remove(step);
    answered.add(step.name());
    unanswered--;
    step.setAfter(null);
    step.setPartlyKnown(false);
    step.setLateOutput(false);
    step.setOrigin(Origin.PRINTED);
    step.doubt(Set.of(), "");
    if (step.number() < steps.size() - 1) {
      step.setPosition(endings++);
      for (RecordedStep inner : steps.subList((int) step.number() + 1, steps.size())) {
        if (step.unit().isWhole() && inner.details().parent() < 0) {
          inner.nestIn(step);
        }
      }
    }
  }

  private static void checkDoubts(
      RecordedStep step, Listing before, Listing after, Map<UnitPath, Playback.Doubt> doubts) {
    if (doubts.isEmpty() || before.equals(after)) {
      return;
    }
    Set<UnitPath> doubted = new HashSet<>();
    Set<String> reasons = new LinkedHashSet<>();
    for (Difference.Part part :
        new Difference(before.sections(), after.sections(), Mask.NONE).parts()) {
      if (doubts.keySet().containsAll(part.units()) && !part.isEmpty()) {
        doubted.addAll(part.units());
        reasons.add(requireNonNull(doubts.get(part.units().get(0))).why());
      }
    }
    if (!doubted.isEmpty()) {
      step.doubt(Set.copyOf(doubted), String.join("; ", reasons));
    }
  }

  private RecordedStep newStep(Header header, UnitPath unit) {
    String pass = shared(header.pass());
    RecordedStep.Details details =
        titles.computeIfAbsent(header.title(), RecordedStep.Details::titled);
    RecordedStep step =
        new RecordedStep(
            steps.size(),
            pass,
            units.computeIfAbsent(unit, this::describe),
            occurrences.next(unit, pass),
            details);
    step.setPosition(endings++);
    if (restarted) {
      step.startInput();
    }
    restarted = false;
    steps.add(step);
    return step;
  }

  /** Cheaper than {@link String#intern}, which a log would call millions of times. */
  private String shared(String name) {
    return names.computeIfAbsent(name, same -> same);
  }

  private Listing listing(Extent extent, List<Section> sections) {
    if (latest == null
        || latest.extent() != extent
        || !Section.same(latest.sections(), sections)
        || (!sections.isEmpty() && !latest.sections().get(0).sameContext(sections.get(0)))) {
      latest = Listing.of(extent, sections);
    }
    return latest;
  }

  /** Returns whether the last text of what a step ran on may be out of date. */
  private boolean isInDoubt(RecordedStep step) {
    return step.unit().isWhole()
        ? doubts.size() > (doubts.containsKey(UnitPath.WHOLE) ? 1 : 0)
        : step.units().stream().anyMatch(doubts::containsKey);
  }

  private @Nullable Listing lastText(RecordedStep step) {
    if (step.unit().isWhole()) {
      return state.isWhole() ? listing(Extent.WHOLE, state.sections()) : null;
    }
    List<Section> sections =
        step.units().stream().flatMap(name -> state.get(name).stream()).toList();
    return sections.isEmpty() ? null : listing(Extent.UNITS, sections);
  }

  /** Returns the last known text of what a listing shows, or null if none of it has been seen. */
  private @Nullable Listing known(Listing shown) {
    List<Section> sections = new ArrayList<>();
    if (shown.extent() == Extent.WHOLE && state.isWhole()) {
      sections.addAll(state.sections());
    } else if (!addKnown(shown.sections(), sections)) {
      return null;
    } else if (shown.extent() == Extent.WHOLE) {
      addVanished(sections);
    }
    return Section.same(sections, shown.sections()) ? shown : Listing.of(shown.extent(), sections);
  }

  /**
   * Adds the last text of each unit, or where there is none the text shown. True if any had one.
   */
  private boolean addKnown(List<Section> shown, List<Section> known) {
    boolean any = false;
    for (List<Section> unit : Section.byUnit(shown)) {
      Section first = unit.get(0);
      List<Section> old = state.get(first.unit());
      if (!old.isEmpty()) {
        known.addAll(Section.shownAt(old, first.shownIndent()));
        any = true;
      } else if (!state.isWhole()) {
        known.add(first);
        any |= addKnown(unit.subList(1, unit.size()), known);
      }
    }
    return any;
  }

  /** Adds the units that were seen alone, and are missing from the first dump of the module. */
  private void addVanished(List<Section> module) {
    Set<UnitPath> present = module.stream().map(Section::unit).collect(Collectors.toSet());
    int place = module.size();
    while (module.get(place - 1).unit().isWhole()) {
      place--;
    }
    int depth = module.get(place - 1).shownIndent();
    for (List<Section> unit : Lists.reverse(Section.byUnit(state.sections()))) {
      if (!present.contains(unit.get(0).unit())) {
        module.addAll(place, Section.shownAt(unit, depth));
      }
    }
  }
}
