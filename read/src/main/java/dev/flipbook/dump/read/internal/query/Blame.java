package dev.flipbook.dump.read.internal.query;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Longs;
import dev.flipbook.dump.internal.UnitLines;
import dev.flipbook.dump.read.internal.model.IrState;
import dev.flipbook.dump.read.internal.model.Playback;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Alignment;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Lines;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Matching;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.SourceLine;
import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.LineDiff.Edit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each line of the IR the step that last really changed it, through any renamings. */
public final class Blame implements Playback.Listener {
  /** Fewer lines that move together are an instruction that a pass hoisted or scheduled. */
  private static final int SHORTEST_MOVED_BLOCK = 3;

  private static final Origin INPUT = new Origin(null, true);
  private static final Origin UNKNOWN = new Origin(null, false);

  private final RunView run;
  private final Playback playback;
  private final IrState state;
  private final IdentityHashMap<Section, List<Origin>> origins = new IdentityHashMap<>();

  /** For each step whose children are running, its input with the origins that it had then. */
  private final Map<RecordedStep, Text> inputs = new HashMap<>();

  /** By function and by the shape of a line, the loop pass that was seen to make such a line. */
  private final Map<UnitPath, Map<Long, RecordedStep>> loopWork = new HashMap<>();

  private final @Nullable Listener listener;

  /** The last part of a function that was lined up with the function, and what that gave. */
  private @Nullable Placed placed;

  /** The step that made a line, or null for none that is known. */
  public record Origin(@Nullable RecordedStep step, boolean certain) {}

  /** One line of the result. */
  public record Result(
      UnitPath unit, String line, @Nullable SourceLocation location, Origin origin) {}

  private record Text(List<Section> sections, List<Origin> origins) {}

  private record Placed(Text around, List<Section> part, List<@Nullable Origin> carried) {}

  /** Hears the IR after a step, with the origins of its lines. */
  public interface Listener {
    void blamed(RecordedStep step, List<Section> sections, List<Origin> origins);
  }

  private Blame(RunView run, @Nullable Listener listener) {
    this.run = run;
    this.playback = run.playback();
    this.state = playback.state();
    this.listener = listener;
  }

  /** Returns what blames the IR after each step that it is given, in the order of their endings. */
  public static Consumer<RecordedStep> ofEachStep(RunView run, Listener listener) {
    Blame blame = new Blame(run, listener);
    return step -> blame.playback.play(step, blame);
  }

  /** Blames the IR after a step, or with no step the last text of every unit. */
  public static List<Result> of(RunView run, @Nullable RecordedStep step) {
    SourceLine source = run.mask().source();
    Blame blame = new Blame(run.with(new Mask(run.mask().patterns(), run.mask().renames())), null);
    blame.play(step == null ? Integer.MAX_VALUE : step.position(), "following");
    Text text = step == null ? blame.text(blame.state.sections()) : blame.after(step);
    Lines lines = new Lines(text.sections);
    return IntStream.range(0, lines.size())
        .mapToObj(
            i ->
                new Result(
                    lines.sectionAt(i).unit(),
                    lines.get(i),
                    lines.location(i),
                    text.origins.get(i)))
        .filter(line -> source == null || source.covers(line.location))
        .toList();
  }

  private void play(int position, String activity) {
    run.play(playback, position, activity, this);
  }

  @Override
  public void began(RecordedStep step, @Nullable RecordedStep parent, List<IrState.Swap> swaps) {
    for (IrState.Swap swap : swaps) {
      @Nullable Origin[] carried = carry(release(swap.old()), swap.now());
      // What surrounds the units is new when the whole is first seen, but no step's work.
      boolean firstSight =
          swap.old().stream()
              .map(Section::unit)
              .noneMatch(unit -> unit.isWhole() || unit.equals(step.unit()));
      Set<UnitPath> seen = swap.old().stream().map(Section::unit).collect(Collectors.toSet());
      Origin between = parent != null ? new Origin(parent, true) : UNKNOWN;
      keep(
          swap.now(),
          carried,
          (section, line) -> firstSight && !seen.contains(section.unit()) ? INPUT : between);
    }
    if (playback.hasChildren(step) && !swaps.isEmpty()) {
      inputs.put(step, text(swaps.stream().flatMap(swap -> swap.now().stream()).toList()));
    }
  }

  @Override
  public void ended(RecordedStep step, List<IrState.Swap> swaps) {
    Listing output = step.after();
    if (output != null && output.extent() == Extent.FRAGMENT) {
      noteLoopWork(step);
    }
    Text input = inputs.remove(step);
    Origin own = new Origin(step, true);
    for (IrState.Swap swap : swaps) {
      Text old = release(swap.old());
      @Nullable Origin[] carried = carry(old, swap.now());
      if (input != null) {
        // A parent's children may have run on another IR, which says nothing of this one.
        @Nullable Origin[] direct = carry(input, swap.now());
        Arrays.setAll(carried, i -> direct[i] != null ? direct[i] : carried[i]);
      }
      Origin unseen = swap.old().isEmpty() ? INPUT : UNKNOWN;
      keep(
          swap.now(),
          carried,
          (section, line) ->
              step.before() == null
                  ? unseen
                  : step.doubts(section.unit()) ? suspect(step, section, line) : own);
      swap.now().forEach(section -> loopWork.remove(section.unit()));
    }
    if (listener != null && output != null) {
      Text text = after(step);
      listener.blamed(step, text.sections, text.origins);
    }
  }

  /** A loop's dump can't be put back into its function, so its new lines are known by shape. */
  private void noteLoopWork(RecordedStep step) {
    List<Section> loop = run.sections(step.after());
    if (loop.isEmpty()
        || Boolean.FALSE.equals(step.changed())
        || Section.same(loop, run.sections(step.before()))) {
      return;
    }
    boolean known = step.before() != null;
    Alignment lines =
        run.aligner().align(known ? run.sections(step.before()) : List.of(), loop, Mask.RENAMES);
    Set<Long> older =
        known
            ? Set.of()
            : new HashSet<>(Longs.asList(Alignment.shapes(state.get(loop.get(0).unit()))));
    Map<Long, RecordedStep> work =
        loopWork.computeIfAbsent(loop.get(0).unit(), unused -> new HashMap<>());
    for (Edit edit : lines.edits()) {
      IntStream.range(edit.newFrom(), edit.newTo())
          .mapToObj(lines::newKey)
          .filter(shape -> !older.contains(shape))
          .forEach(shape -> work.put(shape, step));
    }
  }

  private Origin suspect(RecordedStep step, Section section, LongSupplier shape) {
    Map<Long, RecordedStep> work = loopWork.get(section.unit());
    return new Origin(work == null ? step : work.getOrDefault(shape.getAsLong(), step), false);
  }

  private Text after(RecordedStep step) {
    Listing output = step.after();
    List<UnitPath> own = step.units();
    if (own.isEmpty() || (output != null && output.extent() == Extent.WHOLE)) {
      return text(state.sections());
    }
    List<Section> shown = run.sections(output);
    List<Section> known = own.stream().flatMap(unit -> state.get(unit).stream()).toList();
    if (output == null || (output.extent() == Extent.UNITS && !known.isEmpty())) {
      return text(known);
    }
    Text around = text(known.isEmpty() ? state.sections() : known);
    Lines lines = new Lines(shown);
    int at = UnitLines.find(new Lines(around.sections), 0, lines);
    if (at >= 0) {
      return new Text(shown, around.origins.subList(at, at + lines.size()));
    }
    keep(shown, place(around, shown), (section, line) -> suspect(step, section, line));
    return release(shown);
  }

  /** Many passes in a row print the same loop, and to find it in a long function is slow. */
  private @Nullable Origin[] place(Text around, List<Section> part) {
    if (placed == null
        || !Section.sameWithContext(placed.part, part)
        || !placed.around.equals(around)) {
      placed = new Placed(around, part, Arrays.asList(carry(around, part)));
    }
    return placed.carried.toArray(new Origin[0]);
  }

  /** Returns for each line of some sections the origin of its partner in an old text, or null. */
  private @Nullable Origin[] carry(Text earlier, List<Section> now) {
    Text old = earlier.sections.size() > 1 ? inOrderOf(now, earlier) : earlier;
    @Nullable Origin[] carried = new Origin[now.stream().mapToInt(Section::lineCount).sum()];
    int from = 0;
    int to = 0;
    for (Difference.Part part :
        new Difference(old.sections, now, run.mask().withRenames(true), run.aligner()).parts()) {
      while (to < part.newStart()) {
        carried[to++] = old.origins.get(from++);
      }
      Alignment lines = part.align();
      int[] partners = lines.partners();
      int[] moves = lines.partnersWithMoves();
      for (int start = 0, end = 1; start < moves.length; start = end++) {
        while (moves[start] >= 0 && end < moves.length && moves[end] == moves[end - 1] + 1) {
          end++;
        }
        for (int line = start; line < end && moves[start] >= 0; line++) {
          if (partners[line] >= 0 || end - start >= SHORTEST_MOVED_BLOCK) {
            carried[to + moves[line]] = old.origins.get(from + line);
          }
        }
      }
      Matching matching = lines.matching().orElseThrow();
      for (int line = 0; line < moves.length; line++) {
        Origin origin = moves[line] < 0 ? null : carried[to + moves[line]];
        if (origin != null
            && matching.isGuess(line)
            && !origin.equals(rivalOrigin(old, from, matching.rival(line)))) {
          carried[to + moves[line]] = new Origin(origin.step, false);
        }
      }
      for (int line = 1; line < lines.newLines().size(); line++) {
        carried[to + line] = lines.isDecoration(line) ? carried[to + line - 1] : carried[to + line];
      }
      from += moves.length;
      to += lines.newLines().size();
    }
    while (to < carried.length) {
      carried[to++] = old.origins.get(from++);
    }
    return carried;
  }

  /** A guess does no harm if the line that could have been taken instead has the same origin. */
  private static @Nullable Origin rivalOrigin(Text old, int start, int rival) {
    return rival < 0 ? null : old.origins.get(start + rival);
  }

  /** Puts the units that both texts have in the new order, since to move one changes no line. */
  private static Text inOrderOf(List<Section> now, Text old) {
    Map<UnitPath, Integer> places = new HashMap<>();
    Section.byUnit(now).forEach(unit -> places.putIfAbsent(unit.get(0).unit(), places.size()));
    places.remove(UnitPath.WHOLE);
    List<Text> units = new ArrayList<>();
    int line = 0;
    for (List<Section> unit : Section.byUnit(old.sections)) {
      int end = line + unit.stream().mapToInt(Section::lineCount).sum();
      units.add(new Text(unit, old.origins.subList(line, end)));
      line = end;
    }
    Function<Text, Integer> place = unit -> places.getOrDefault(unit.sections.get(0).unit(), -1);
    Iterator<Text> sorted =
        units.stream()
            .filter(unit -> place.apply(unit) >= 0)
            .sorted(Comparator.comparing(place))
            .toList()
            .iterator();
    units.replaceAll(unit -> place.apply(unit) >= 0 ? sorted.next() : unit);
    List<Origin> origins = new ArrayList<>(line);
    units.forEach(unit -> origins.addAll(unit.origins));
    return new Text(units.stream().flatMap(unit -> unit.sections.stream()).toList(), origins);
  }

  /** Stores origins. A line that has none gets one by its section and, if need be, its shape. */
  private void keep(
      List<Section> sections,
      @Nullable Origin[] carried,
      BiFunction<Section, LongSupplier, Origin> fresh) {
    int start = 0;
    for (Section section : sections) {
      Supplier<long[]> shapes = Suppliers.memoize(() -> Alignment.shapes(List.of(section)));
      List<Origin> own = new ArrayList<>(section.lineCount());
      for (int i = 0; i < section.lineCount(); i++) {
        int line = i;
        Origin origin = carried[start + i];
        own.add(origin != null ? origin : fresh.apply(section, () -> shapes.get()[line]));
      }
      origins.put(section, own);
      start += section.lineCount();
    }
  }

  private Text text(List<Section> sections) {
    List<Origin> all = new ArrayList<>();
    sections.forEach(section -> all.addAll(requireNonNull(origins.get(section))));
    return new Text(sections, all);
  }

  private Text release(List<Section> sections) {
    Text text = text(sections);
    sections.forEach(origins::remove);
    return text;
  }
}
