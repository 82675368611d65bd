package dev.flipbook.viewer;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Ints;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.Blame;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.LineDiff.Edit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What {@code blame} would answer for every step, as {@code blame.js} reads it. */
final class Origins {
  private final List<Entry> entries = new ArrayList<>();

  private final Versions lists = new Versions();

  /**
   * Says from which position of which run on a piece has which list of origins. Pieces of one
   * content are told apart by their order.
   */
  private record Entry(int source, Section piece, int twin, int position, int list) {}

  Map<String, byte[]> finish(Texts texts) {
    Packed index = new Packed();
    for (Entry entry : entries) {
      List.of(entry.source, texts.content(entry.piece), entry.twin, entry.position, entry.list)
          .forEach(index::number);
    }
    return Map.of("blame", index.finish(), "origins", lists.numbers.finish());
  }

  /** Returns what takes the steps of one of the runs, in the order of their endings. */
  Consumer<RecordedStep> of(RunView run, int source) {
    record Place(UnitPath unit, int order) {}
    record Stored(int version, List<Integer> origins) {}
    Map<Place, Stored> latest = new HashMap<>();
    record Twin(Texts.PieceKey content, int order) {}
    Map<Twin, Integer> indexed = new HashMap<>();
    return Blame.ofEachStep(
        run,
        (step, sections, origins) -> {
          Multiset<UnitPath> units = HashMultiset.create();
          Multiset<Texts.PieceKey> contents = HashMultiset.create();
          int start = 0;
          for (Section section : sections) {
            List<Integer> own =
                Lists.transform(origins.subList(start, start + section.lineCount()), Origins::code);
            start += own.size();
            Texts.PieceKey content = Texts.PieceKey.ofContent(section);
            int twin = contents.add(content, 1);
            Place place = new Place(section.unit(), units.add(section.unit(), 1));
            Stored last = latest.getOrDefault(place, new Stored(-1, List.of()));
            int version = last.version;
            if (!last.origins.equals(own)) {
              version = lists.add(last.version, edits(last.origins, own), own::get);
              latest.put(place, new Stored(version, Ints.asList(Ints.toArray(own))));
            }
            Integer before = indexed.put(new Twin(content, twin), version);
            if (version >= 0 && (before == null || before != version)) {
              entries.add(new Entry(source, section, twin, step.position(), version));
            }
          }
        });
  }

  /** The lowest bit says that it is uncertain. The rest is the step's position, from 1. */
  private static int code(Blame.Origin origin) {
    RecordedStep step = origin.step();
    return 2 * (step == null ? 0 : step.position() + 1) + (origin.certain() ? 0 : 1);
  }

  /** Origins repeat too much for a real diff to be quick, and these edits only save room. */
  private static List<Edit> edits(List<Integer> old, List<Integer> now) {
    List<Edit> edits = new ArrayList<>();
    int shift = old.size() - now.size();
    int end = now.size();
    while (end > 0 && end + shift > 0 && now.get(end - 1).equals(old.get(end + shift - 1))) {
      end--;
    }
    int common = Math.min(end, end + shift);
    for (int from = 0; from < common; from++) {
      int to = from;
      while (to < common && !old.get(to).equals(now.get(to))) {
        to++;
      }
      if (to > from) {
        edits.add(new Edit(from, to, from, to));
      }
      from = to;
    }
    if (shift != 0) {
      edits.add(new Edit(common, end + shift, common, end));
    }
    return edits;
  }
}
