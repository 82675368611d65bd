package dev.flipbook.viewer;

import com.google.common.collect.Lists;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Alignment;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.Json;
import dev.flipbook.text.LineDiff.Edit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The library's diffs, as {@code comparison.js} reads them. */
final class Diffs {
  /** For each alignment, how many numbers follow, and then each run's kind and length. */
  final Packed runs = new Packed();

  private int count;

  /** What a run of lines is. Decoration that only one side has is no change. */
  private enum Kind {
    SAME,
    REMOVED,
    ADDED,
    OLD_DECORATION,
    NEW_DECORATION
  }

  /** Lines on which a part starts in the old and the new text, and its alignment. */
  private record Placed(int start, int newStart, int alignment) {}

  private final Texts texts;
  private final Marks marks;

  Diffs(Texts texts, Marks marks) {
    this.marks = marks;
    this.texts = texts;
  }

  /** Returns what a step changed in all, and in each unit that it touched. */
  Map<String, @Nullable Object> describe(RunView run, RecordedStep step) {
    Difference change = run.change(step).orElse(null);
    Map<List<List<Section>>, Integer> aligned = new HashMap<>();
    List<Placed> parts = change == null ? List.of() : place(run, change, aligned);
    Map<String, Object> units = new LinkedHashMap<>();
    if (!parts.isEmpty() && change != null) {
      Map<UnitPath, List<Section>> before = byUnit(run.sections(step.before()));
      Map<UnitPath, List<Section>> after = byUnit(run.sections(step.after()));
      for (UnitPath unit :
          change.parts().stream().flatMap(part -> part.units().stream()).distinct().toList()) {
        if (!unit.isWhole()) {
          Difference own =
              new Difference(
                  before.getOrDefault(unit, List.of()),
                  after.getOrDefault(unit, List.of()),
                  run.mask(),
                  run.aligner());
          units.put(
              String.valueOf(texts.unit(unit)),
              Json.object(
                  "parts",
                  numbers(place(run, own, aligned)),
                  "doubted",
                  step.changed() == null && step.doubts(unit)));
        }
      }
    }
    return Json.object(
        "changed", run.changed(step).orElse(null), "parts", numbers(parts), "units", units);
  }

  private static Map<UnitPath, List<Section>> byUnit(List<Section> sections) {
    return sections.stream().collect(Collectors.groupingBy(Section::unit));
  }

  private static List<List<Integer>> numbers(List<Placed> parts) {
    return Lists.transform(parts, part -> List.of(part.start, part.newStart, part.alignment));
  }

  private List<Placed> place(
      RunView run, Difference difference, Map<List<List<Section>>, Integer> aligned) {
    List<Placed> placed = new ArrayList<>();
    for (Difference.Part part : difference.parts()) {
      int alignment =
          aligned.computeIfAbsent(
              List.of(part.before(), part.after()),
              unused -> {
                Alignment lines = part.align();
                if (run.mask().renames()) {
                  marks.add(part, lines);
                }
                return add(lines);
              });
      placed.add(new Placed(part.start(), part.newStart(), alignment));
    }
    return placed;
  }

  private int add(Alignment lines) {
    BitSet removed = new BitSet();
    BitSet added = new BitSet();
    for (Edit edit : lines.edits()) {
      removed.set(edit.from(), edit.to());
      added.set(edit.newFrom(), edit.newTo());
    }
    int[] partners = lines.partners();
    List<Integer> found = new ArrayList<>();
    Kind last = null;
    for (int old = 0, now = 0; old < partners.length || now < lines.newLines().size(); ) {
      Kind kind = Kind.SAME;
      if (old < partners.length && partners[old] < 0) {
        kind = removed.get(old++) ? Kind.REMOVED : Kind.OLD_DECORATION;
      } else if (old == partners.length || now < partners[old]) {
        kind = added.get(now++) ? Kind.ADDED : Kind.NEW_DECORATION;
      } else {
        old++;
        now++;
      }
      if (kind != last) {
        found.add(code(kind));
        found.add(0);
        last = kind;
      }
      found.set(found.size() - 1, found.get(found.size() - 1) + 1);
    }
    runs.number(found.size());
    found.forEach(runs::number);
    return count++;
  }

  private static int code(Kind kind) {
    return switch (kind) {
      case SAME -> 0;
      case REMOVED -> 1;
      case ADDED -> 2;
      case OLD_DECORATION -> 3;
      case NEW_DECORATION -> 4;
    };
  }
}
