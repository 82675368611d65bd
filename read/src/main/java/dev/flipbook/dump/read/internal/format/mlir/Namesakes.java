package dev.flipbook.dump.read.internal.format.mlir;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Lines;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.LineDiff;
import dev.flipbook.text.LineDiff.Edit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells apart the operations that share a name, such as a module's unnamed initializers. */
final class Namesakes {
  private Namesakes() {}

  static boolean areAlike(List<Section> known, List<Section> dump) {
    return !known.isEmpty()
        && new Lines(known).size() == new Lines(dump).size()
        && new Difference(Section.shownAt(known, 0), dump, Mask.NONE).isEmpty();
  }

  static boolean haveOneSignature(List<Section> known, List<Section> dump) {
    return !known.isEmpty() && text(known).get(0).equals(text(dump).get(0));
  }

  /**
   * Renames a module's namesakes, which are numbered in order, to what they were in its last text.
   * Otherwise, deleting the first would seem to change all the others.
   */
  static List<Section> keepNames(List<Section> known, List<Section> module) {
    ListMultimap<String, List<Section>> old = byName(known);
    ListMultimap<String, List<Section>> now = byName(module);
    Map<UnitPath, String> names = new HashMap<>();
    for (String name : now.keySet()) {
      List<List<Section>> before = old.get(name);
      List<List<Section>> after = now.get(name);
      if (before.isEmpty()
          || (before.size() == 1 && after.size() == 1 && nameOf(before.get(0)).equals(name))) {
        continue;
      }
      List<String> free = new ArrayList<>(Lists.transform(before, Namesakes::nameOf));
      Set<String> taken = new HashSet<>(free);
      List<Edit> gaps =
          before.size() == after.size()
              ? List.of()
              : LineDiff.of(texts(before), texts(after)).edits();
      for (Edit gap : Lists.reverse(gaps)) {
        int kept = gap.from() + Math.min(gap.to() - gap.from(), gap.newTo() - gap.newFrom());
        free.subList(kept, gap.to()).clear();
        for (int ordinal = 2, end = gap.from() + gap.newTo() - gap.newFrom();
            kept < end;
            ordinal++) {
          if (taken.add(name + "#" + ordinal)) {
            free.add(kept++, name + "#" + ordinal);
          }
        }
      }
      for (int i = 0; i < after.size(); i++) {
        names.put(after.get(i).get(0).unit(), free.get(i));
      }
    }
    List<Section> renamed = new ArrayList<>();
    for (List<Section> unit : Section.byUnit(module)) {
      String name = names.get(unit.get(0).unit());
      for (Section section : unit) {
        renamed.add(
            name == null || name.equals(nameOf(unit))
                ? section
                : section.as(below(name, section.unit()), section.shownIndent()));
      }
    }
    return renamed;
  }

  /** Returns a path with another outermost name. */
  private static UnitPath below(String outermost, UnitPath path) {
    List<String> names = new ArrayList<>(path.names());
    names.set(0, outermost);
    return UnitPath.of(names);
  }

  private static ListMultimap<String, List<Section>> byName(List<Section> sections) {
    List<List<Section>> units = Section.byUnit(sections);
    units.removeIf(unit -> unit.get(0).unit().names().size() != 1);
    return Multimaps.index(units, unit -> MlirDump.bareName(unit.get(0).unit()));
  }

  private static String nameOf(List<Section> unit) {
    return unit.get(0).unit().name();
  }

  private static List<String> texts(List<List<Section>> units) {
    return units.stream().map(unit -> String.join("\n", text(unit))).toList();
  }

  private static List<String> text(List<Section> unit) {
    return Lists.transform(new Lines(unit), line -> unit.get(0).syntax().expanded(line).strip());
  }
}
