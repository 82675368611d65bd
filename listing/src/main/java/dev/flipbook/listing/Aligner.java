package dev.flipbook.listing;

import dev.flipbook.pipeline.UnitPath;
import java.util.List;

/** Lines two texts up, or hands out an alignment of them that it has made before. */
public interface Aligner {
  Alignment align(List<Section> before, List<Section> after, Mask mask);

  /** Returns an aligner for steps in order, which parses a step's output only once. */
  static Aligner ofSteps() {
    record Key(UnitPath unit, long hash, int indent, Syntax syntax, Mask mask) {}
    int mostLinesKept = 50_000;
    Recent<Key, UnitListing> parsed = new Recent<>();
    return (before, after, mask) ->
        new Alignment(
            before,
            after,
            mask,
            text -> {
              if (text.size() != 1 || text.get(0).lineCount() > mostLinesKept) {
                return new UnitListing(text, mask);
              }
              Section unit = text.get(0);
              return parsed.get(
                  new Key(unit.unit(), unit.hash(), unit.shownIndent(), unit.syntax(), mask),
                  () -> new UnitListing(text, mask));
            });
  }
}
