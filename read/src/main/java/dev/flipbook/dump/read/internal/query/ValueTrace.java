package dev.flipbook.dump.read.internal.query;

import dev.flipbook.dump.read.internal.model.IrState;
import dev.flipbook.dump.read.internal.model.Playback;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Alignment;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Renaming;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one value through a run, backwards and forwards, under whatever names it has. */
public final class ValueTrace implements Playback.Listener {
  private final RunView run;
  private final Playback playback;
  private final IrState state;

  /** The unit to follow, or null for all. */
  private final @Nullable UnitPath only;

  private final Map<UnitPath, List<Version>> versionsByUnit = new LinkedHashMap<>();

  /** A text of the unit, and the step that made it, or null if none is known to have. */
  public record Version(@Nullable RecordedStep step, int position, List<Section> sections) {}

  /** What happened to the value, and the line that then defined it, or last had. */
  public record Event(@Nullable RecordedStep step, Kind kind, String line) {}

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
   */
  public record Value(String spelling, int line, int old, @Nullable Kind kind) {}

  private ValueTrace(RunView run, @Nullable UnitPath only) {
    this.run = run;
    this.playback = run.playback();
    this.state = playback.state();
    this.only = only;
  }

  /** Returns the texts that each unit had, in order. */
  public static Map<UnitPath, List<Version>> versions(RunView run) {
    ValueTrace trace = new ValueTrace(run, null);
    trace.play(Integer.MAX_VALUE, "following");
    return trace.versionsByUnit;
  }

  /** Returns all the names in one of a unit's versions, by their numbers. */
  public static List<Value> values(List<Version> versions, int version) {
    Alignment lines = align(versions, version);
    Renaming names = lines.renaming().orElseThrow();
    List<String> spellings = Alignment.spellings(versions.get(version).sections);
    List<Value> values = new ArrayList<>(spellings.size());
    for (int now = 0; now < spellings.size(); now++) {
      int old = names.oldName(now);
      values.add(
          new Value(spellings.get(now), names.newDefinition(now), old, kind(lines, old, now)));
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
        new ValueTrace(unit.isWhole() ? run : run.onlyPaths(path -> path.startsWith(unit)), unit);
    trace.play(Integer.MAX_VALUE, "following");
    List<Version> versions = trace.versionsByUnit.getOrDefault(unit, List.of());
    int start = versions.size() - 1;
    while (step != null && start > 0 && versions.get(start).position > step.position()) {
      start--;
    }
    return follow(versions, start, find(versions.get(start).sections, name));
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
    Renaming names = new Renaming(List.of(), sections, Mask.RENAMES);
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
      versions.add(new Version(step, position, now));
    }
  }

  private static List<Event> follow(List<Version> versions, int start, int name) {
    Deque<Event> events = new ArrayDeque<>();
    for (int i = start, value = name; value >= 0; i--) {
      Alignment lines = align(versions, i);
      int old = lines.renaming().orElseThrow().oldName(value);
      describe(versions.get(i).step, lines, old, value).ifPresent(events::addFirst);
      value = old;
    }
    for (int i = start + 1, value = name; value >= 0 && i < versions.size(); i++) {
      Alignment lines = align(versions, i);
      int now = lines.renaming().orElseThrow().newName(value);
      describe(versions.get(i).step, lines, value, now).ifPresent(events::addLast);
      value = now;
    }
    return List.copyOf(events);
  }

  private static Alignment align(List<Version> versions, int version) {
    Alignment lines =
        new Alignment(
            version == 0 ? List.of() : versions.get(version - 1).sections,
            versions.get(version).sections,
            Mask.RENAMES);
    // The values in a block that moved get their new names only now.
    lines.partnersWithMoves();
    return lines;
  }

  private static Optional<Event> describe(
      @Nullable RecordedStep step, Alignment lines, int old, int now) {
    Renaming names = lines.renaming().orElseThrow();
    if (now < 0) {
      return Optional.of(
          new Event(step, Kind.VANISHED, lines.oldLines().get(names.oldDefinition(old))));
    }
    return Optional.ofNullable(kind(lines, old, now))
        .map(kind -> new Event(step, kind, lines.newLines().get(names.newDefinition(now))));
  }

  private static @Nullable Kind kind(Alignment lines, int old, int now) {
    Renaming names = lines.renaming().orElseThrow();
    return old < 0
        ? Kind.APPEARED
        : lines.partnersWithMoves()[names.oldDefinition(old)] != names.newDefinition(now)
            ? Kind.CHANGED
            : names.isRespelt(old) ? Kind.RENAMED : null;
  }
}
