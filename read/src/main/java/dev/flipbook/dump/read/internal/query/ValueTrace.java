package dev.flipbook.dump.read.internal.query;

import dev.flipbook.dump.read.internal.model.IrState;
import dev.flipbook.dump.read.internal.model.Playback;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Alignment;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Matching;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.UnitListing;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one value through a run, backwards and forwards, under whatever names it has. */
public final class ValueTrace implements Playback.Listener {
  private final RunView run;
  private final Playback playback;
  private final IrState state;
  private final @Nullable Listener listener;

  /** The unit to follow, or null for all. */
  private final @Nullable UnitPath only;

  private final Map<UnitPath, List<Version>> versionsByUnit = new LinkedHashMap<>();

  /**
   * A text of the unit, and the step that made it, or null if none is known to have.
   *
   * @param certain false if the text may hold the work of earlier steps too
   */
  public record Version(
      @Nullable RecordedStep step, int position, List<Section> sections, boolean certain) {}

  /** What happened to the value, and the line that then defined it, or last had. */
  public record Event(@Nullable RecordedStep step, Kind kind, String line, boolean certain) {}

  /** The names are those of the public type. */
  public enum Kind {
    APPEARED,
    CHANGED,
    RENAMED,
    VANISHED
  }

  /**
   * One name in a version.
   *
   * @param old its number in the version before, or -1
   * @param kind what happened to it since, or null for nothing
   * @param guess whether another value would have fitted as well as the old one
   */
  public record Value(String spelling, int line, int old, @Nullable Kind kind, boolean guess) {}

  /**
   * Hears each text that a unit had, with its names by their numbers. One that it does not define
   * is blank.
   */
  public interface Listener {
    void found(UnitPath unit, Version version, List<Value> values);
  }

  private ValueTrace(RunView run, @Nullable UnitPath only, @Nullable Listener listener) {
    this.listener = listener;
    this.run = run;
    this.playback = run.playback();
    this.state = playback.state();
    this.only = only;
  }

  /**
   * Returns what follows all values through the steps that it is given, in the order of their
   * endings.
   */
  public static Consumer<RecordedStep> ofEachStep(RunView run, Listener listener) {
    ValueTrace trace = new ValueTrace(run, null, listener);
    return step -> trace.playback.play(step, trace);
  }

  private List<Value> values(List<Version> versions, int version) {
    Alignment lines = align(versions, version);
    Matching matching = lines.matching().orElseThrow();
    UnitListing text = matching.after();
    List<Value> values = new ArrayList<>(text.nameCount());
    for (int now = 0; now < text.nameCount(); now++) {
      int old = oldValue(matching, now);
      values.add(
          text.definition(now) < 0
              ? new Value("", 0, -1, null, false)
              : new Value(
                  text.spelling(now),
                  text.definition(now),
                  old,
                  kind(lines, old, now),
                  isGuess(matching, old)));
    }
    return values;
  }

  /** Traces the value that has this name after a step, or with no step at the end of the run. */
  public static List<Event> of(RunView run, @Nullable RecordedStep step, String name) {
    Listing output = step == null ? null : step.after();
    if (output != null && output.extent() == Extent.FRAGMENT) {
      throw new InputException(
          run.path() + ": " + step + " printed only a part of its function; choose another step");
    }
    UnitPath unit =
        step == null
            ? unitWith(name, run.lastSections(), run, "at the end of the run")
            : unitWith(name, run.sections(output), run, "after " + step);
    ValueTrace trace =
        new ValueTrace(
            unit.isWhole() ? run : run.onlyPaths(path -> path.startsWith(unit)), unit, null);
    trace.play(Integer.MAX_VALUE, "following");
    List<Version> versions = trace.versionsByUnit.getOrDefault(unit, List.of());
    int start = versions.size() - 1;
    while (step != null && start > 0 && versions.get(start).position > step.position()) {
      start--;
    }
    return trace.follow(versions, start, find(versions.get(start).sections, name));
  }

  private static UnitPath unitWith(String name, List<Section> sections, RunView run, String when) {
    List<UnitPath> units =
        sections.stream()
            .filter(section -> find(List.of(section), name) >= 0)
            .map(Section::unit)
            .distinct()
            .toList();
    if (units.isEmpty()) {
      throw new InputException(run.path() + ": there is no value " + name + " " + when);
    }
    if (units.size() > 1) {
      throw new InputException(
          run.path()
              + ": "
              + name
              + " is in "
              + units.size()
              + " units "
              + when
              + ", such as "
              + units.get(0)
              + "; choose one with --unit");
    }
    return units.get(0);
  }

  private static int find(List<Section> sections, String name) {
    UnitListing names = new UnitListing(sections, Mask.RENAMES);
    // A syntax may leave the sigil, or the stem of a name with a version, out of the name.
    return Stream.of(name, name.replaceFirst("^\\W", ""), name.replaceFirst(".*_", "_"))
        .mapToInt(names::find)
        .filter(id -> id >= 0)
        .findFirst()
        .orElse(-1);
  }

  private void play(int position, String activity) {
    run.play(playback, position, activity, this);
  }

  @Override
  public void began(RecordedStep step, @Nullable RecordedStep parent, List<IrState.Swap> swaps) {
    note(parent, step.position() - 1, swaps);
  }

  @Override
  public void ended(RecordedStep step, List<IrState.Swap> swaps) {
    note(step.before() == null ? null : step, step.position(), swaps);
  }

  private void note(@Nullable RecordedStep step, int position, List<IrState.Swap> swaps) {
    if (swaps.isEmpty()) {
      return;
    }
    Stream<UnitPath> units =
        only != null
            ? Stream.of(only)
            : swaps.stream()
                .flatMap(swap -> Stream.concat(swap.old().stream(), swap.now().stream()))
                .map(Section::unit)
                .distinct();
    units.forEach(unit -> note(unit, step, position));
  }

  private void note(UnitPath unit, @Nullable RecordedStep step, int position) {
    List<Version> versions = versionsByUnit.computeIfAbsent(unit, unused -> new ArrayList<>());
    List<Section> now =
        (unit.isWhole() ? state.sections() : state.get(unit))
            .stream().filter(s -> s.unit().equals(unit)).map(s -> s.shownAt(0)).toList();
    if (versions.isEmpty()
        ? !now.isEmpty()
        : !Section.same(now, versions.get(versions.size() - 1).sections)) {
      versions.add(
          new Version(step, position, now, step == null ? versions.isEmpty() : !step.doubts(unit)));
      if (listener != null) {
        int last = versions.size() - 1;
        listener.found(unit, versions.get(last), values(versions, last));
      }
    }
  }

  private List<Event> follow(List<Version> versions, int start, int name) {
    Deque<Event> events = new ArrayDeque<>();
    // Beyond a guess, the history may be that of another value.
    boolean sure = true;
    for (int i = start, value = name; value >= 0; i--) {
      Alignment lines = align(versions, i);
      int old = oldValue(lines.matching().orElseThrow(), value);
      sure &= !isGuess(lines.matching().orElseThrow(), old);
      describe(versions.get(i), sure, lines, old, value).ifPresent(events::addFirst);
      value = old;
    }
    sure = true;
    for (int i = start + 1, value = name; value >= 0 && i < versions.size(); i++) {
      Alignment lines = align(versions, i);
      Matching matching = lines.matching().orElseThrow();
      int now = matching.newName(value);
      now = now >= 0 && matching.after().definition(now) >= 0 ? now : -1;
      sure &= !isGuess(matching, value);
      describe(versions.get(i), sure, lines, value, now).ifPresent(events::addLast);
      value = now;
    }
    return List.copyOf(events);
  }

  private static int oldValue(Matching matching, int now) {
    int old = matching.oldName(now);
    return old >= 0 && matching.before().definition(old) >= 0 ? old : -1;
  }

  private static boolean isGuess(Matching matching, int old) {
    return old >= 0 && matching.isGuess(matching.before().definition(old));
  }

  private Alignment align(List<Version> versions, int version) {
    return run.aligner()
        .align(
            version == 0 ? List.of() : versions.get(version - 1).sections,
            versions.get(version).sections,
            run.mask().withRenames(true));
  }

  private static Optional<Event> describe(
      Version version, boolean sure, Alignment lines, int old, int now) {
    Matching matching = lines.matching().orElseThrow();
    Kind kind = now < 0 ? Kind.VANISHED : kind(lines, old, now);
    if (kind == null) {
      return Optional.empty();
    }
    String line =
        now < 0
            ? lines.oldLines().get(matching.before().definition(old))
            : lines.newLines().get(matching.after().definition(now));
    return Optional.of(new Event(version.step, kind, line, sure && version.certain));
  }

  private static @Nullable Kind kind(Alignment lines, int old, int now) {
    Matching names = lines.matching().orElseThrow();
    return old < 0
        ? Kind.APPEARED
        : lines.partnersWithMoves()[names.before().definition(old)] != names.after().definition(now)
            ? Kind.CHANGED
            : names.isRespelt(old) ? Kind.RENAMED : null;
  }
}
