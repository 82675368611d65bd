package dev.flipbook.dump.read.internal.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.flipbook.dump.internal.UnitLines;
import dev.flipbook.listing.FileListing;
import dev.flipbook.listing.Lines;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Syntax;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What is known of the whole IR: the last text of each unit, whichever listing held it. */
public final class IrState {
  /** The outermost units, in order. Lines between units have keys of their own. */
  private Map<Object, List<Section>> groups = sortedByName();

  /** The units that were seen before the unit around them was. */
  private final NavigableSet<UnitPath> orphans = new TreeSet<>();

  private boolean whole;

  /** Sections that gave way to others. */
  public record Swap(List<Section> old, List<Section> now) {}

  /** Takes the IR, or some units of it, as a listing shows them. */
  public List<Swap> apply(Extent extent, List<Section> listed) {
    if (extent == Extent.FRAGMENT) {
      return List.of();
    }
    if (extent == Extent.UNITS) {
      List<Swap> swaps = new ArrayList<>(1);
      for (List<Section> unit : Section.byUnit(listed)) {
        swaps.add(replace(unit));
      }
      return swaps;
    }
    List<Section> old = sections();
    clear();
    whole = true;
    groups = new LinkedHashMap<>();
    for (List<Section> unit : Section.byUnit(listed)) {
      UnitPath name = unit.get(0).unit();
      groups.put(
          name.isWhole() || groups.containsKey(name) ? new Object() : name, List.copyOf(unit));
    }
    return List.of(new Swap(old, listed));
  }

  /** Takes the units of a step's output that a filter accepts, each as a section of its own. */
  public List<Swap> apply(
      @Nullable Listing input, @Nullable Listing output, @Nullable Predicate<UnitPath> units) {
    if (output == null) {
      return List.of();
    }
    List<Section> listed =
        output.sections(units).stream().map(s -> s.as(s.unit(), s.shownIndent())).toList();
    if (listed.isEmpty()
        && units != null
        && (output.extent() != Extent.WHOLE || output.sections(any -> true).isEmpty())) {
      // A text that is not divided into units says nothing of those that were asked for.
      return List.of();
    }
    return input != null && output instanceof FileListing && output.extent() == Extent.UNITS
        ? applyInPlace(input.sections(units), listed)
        : apply(output.extent(), listed);
  }

  /**
   * A unit with no section of its own, such as a loop, is found by the text of the step's input.
   */
  private List<Swap> applyInPlace(List<Section> input, List<Section> output) {
    UnitPath unit = output.isEmpty() ? UnitPath.WHOLE : output.get(0).unit();
    if (unit.isWhole() || !get(unit).isEmpty() || input.isEmpty()) {
      return apply(Extent.UNITS, output);
    }
    List<String> sought = List.copyOf(new Lines(input));
    Object owner = keyOf(unit);
    for (Object key :
        groups.containsKey(owner) ? List.of(owner) : whole ? groups.keySet() : List.of()) {
      List<Section> group = requireNonNull(groups.get(key));
      for (int i = 0; i < group.size(); i++) {
        Section section = group.get(i);
        if (key.equals(owner) && !unit.startsWith(section.unit())) {
          continue;
        }
        List<String> lines = new ArrayList<>(section.lines());
        int at = UnitLines.find(lines, 0, sought);
        if (at >= 0 && Section.same(input, output)) {
          return List.of();
        } else if (at >= 0) {
          int depth = Syntax.indentOf(lines.get(at)) - Syntax.indentOf(sought.get(0));
          String margin = lines.get(at).substring(0, Math.max(0, depth));
          lines.subList(at, at + sought.size()).clear();
          lines.addAll(
              at,
              Lists.transform(new Lines(output), line -> line.isEmpty() ? line : margin + line));
          return List.of(splice(key, group, i, i + 1, List.of(section.with(lines))));
        }
      }
    }
    return apply(Extent.UNITS, output);
  }

  public void clear() {
    groups = sortedByName();
    orphans.clear();
    whole = false;
  }

  /**
   * Returns whether the whole IR has been seen, so that a unit which is not here does not exist.
   */
  public boolean isWhole() {
    return whole;
  }

  /** Returns the sections of a unit and of those inside it, or none if it is unknown. */
  public List<Section> get(UnitPath unit) {
    List<Section> group = groups.getOrDefault(keyOf(unit), List.of());
    return group.size() == 1 && group.get(0).isWithin(unit)
        ? group
        : group.stream().filter(section -> section.isWithin(unit)).toList();
  }

  public List<Section> sections() {
    return groups.values().stream().flatMap(List::stream).toList();
  }

  /** Until the whole IR is seen, units come in whatever order the threads reached them. */
  private static Map<Object, List<Section>> sortedByName() {
    return new TreeMap<>(Comparator.comparing(UnitPath.class::cast));
  }

  private Object keyOf(UnitPath unit) {
    List<String> names = unit.names();
    for (int depth = 1; depth < names.size(); depth++) {
      UnitPath outer = UnitPath.of(names.subList(0, depth));
      if (groups.containsKey(outer)) {
        return outer;
      }
    }
    return unit;
  }

  private Swap replace(List<Section> unit) {
    UnitPath path = unit.get(0).unit();
    Object key = keyOf(path);
    if (!groups.containsKey(key)) {
      List<UnitPath> inside =
          orphans.tailSet(path, false).stream()
              .takeWhile(orphan -> !path.isWhole() && orphan.startsWith(path))
              .toList();
      inside.forEach(orphans::remove);
      groups.put(key, List.copyOf(unit));
      if (path.names().size() > 1) {
        orphans.add(path);
      }
      return new Swap(
          inside.stream().flatMap(orphan -> groups.remove(orphan).stream()).toList(), unit);
    }
    List<Section> group = groups.get(key);
    int from = 0;
    while (from < group.size() && !group.get(from).isWithin(path)) {
      from++;
    }
    int to = from;
    while (to < group.size() && group.get(to).isWithin(path)) {
      to++;
    }
    return splice(
        key,
        group,
        from,
        to,
        from == to ? unit : Section.shownAt(unit, group.get(from).shownIndent()));
  }

  private Swap splice(Object key, List<Section> group, int from, int to, List<Section> placed) {
    groups.put(
        key,
        to - from == group.size()
            ? List.copyOf(placed)
            : ImmutableList.copyOf(
                Iterables.concat(group.subList(0, from), placed, group.subList(to, group.size()))));
    return new Swap(group.subList(from, to), placed);
  }
}
