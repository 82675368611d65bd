package dev.flipbook.listing;

import dev.flipbook.pipeline.UnitPath;
import java.util.List;

/** Lines two texts up, or hands out an alignment of them that it has made before. */
public interface Aligner {
  Alignment align(List<Section> before, List<Section> after, Mask mask);

  /** Parses a text, or hands out what it has parsed before. */
  default UnitListing parse(List<Section> text, Mask mask) {
    return new UnitListing(text, mask);
  }

  /** Returns an aligner for steps in order, which parses a step's output only once. */
  static Aligner ofSteps() {
    record Key(UnitPath unit, long hash, int indent, Syntax syntax, Mask mask) {}
    int mostLinesKept = 50_000;
    Recent<Key, UnitListing> parsed = new Recent<>();
    return new Aligner() {
      @Override
      public Alignment align(List<Section> before, List<Section> after, Mask mask) {
        return new Alignment(before, after, mask, text -> parse(text, mask));
      }

      @Override
      public UnitListing parse(List<Section> text, Mask mask) {
        if (text.size() != 1 || text.get(0).lineCount() > mostLinesKept) {
          return new UnitListing(text, mask);
        }
        Section unit = text.get(0);
        return parsed.get(
            new Key(unit.unit(), unit.hash(), unit.shownIndent(), unit.syntax(), mask),
            () -> new UnitListing(text, mask));
      }
    };
  }
}
