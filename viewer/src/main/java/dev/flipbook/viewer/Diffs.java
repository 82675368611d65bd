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
    Map<String, @Nullable Object> work =
        Json.object(
            "changed", run.changed(step).orElse(null), "parts", numbers(parts), "units", units);
    run.blindSpot(step).ifPresent(what -> work.put("blindSpot", what));
    return work;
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
    int[] partners = lines.partners();
    int size = lines.newLines().size();
    List<Edit> edits = new ArrayList<>(lines.edits());
    edits.add(new Edit(partners.length, partners.length, size, size));
    List<Integer> found = new ArrayList<>();
    int old = 0;
    int now = 0;
    for (Edit edit : edits) {
      while (old < edit.from() || now < edit.newFrom()) {
        Kind kind =
            old < edit.from() && partners[old] < 0
                ? Kind.OLD_DECORATION
                : old == edit.from() || now < partners[old] ? Kind.NEW_DECORATION : Kind.SAME;
        old += kind == Kind.NEW_DECORATION ? 0 : 1;
        now += kind == Kind.OLD_DECORATION ? 0 : 1;
        extend(found, kind, 1);
      }
      extend(found, Kind.REMOVED, edit.to() - old);
      extend(found, Kind.ADDED, edit.newTo() - now);
      old = edit.to();
      now = edit.newTo();
    }
    runs.number(found.size());
    found.forEach(runs::number);
    return count++;
  }

  private static void extend(List<Integer> runs, Kind kind, int length) {
    int last = runs.size() - 1;
    if (last > 0 && runs.get(last - 1) == code(kind)) {
      runs.set(last, runs.get(last) + length);
    } else if (length > 0) {
      runs.addAll(List.of(code(kind), length));
    }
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
