package dev.flipbook.listing;

import dev.flipbook.pipeline.UnitPath;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The IR at one moment, or the part of it that a compiler printed. */
public interface Listing {
  /** How much of the IR a listing holds. */
  enum Extent {
    WHOLE,
    UNITS,
    /** A part whose place is unknown, such as the blocks that LLVM prints after a loop pass. */
    FRAGMENT
  }

  Extent extent();

  List<Section> sections();

  /** Returns the sections of the units that a filter accepts; with no filter, all of them. */
  default List<Section> sections(@Nullable Predicate<UnitPath> units) {
    return units == null
        ? sections()
        : sections().stream().filter(s -> !s.unit().isWhole() && units.test(s.unit())).toList();
  }

  default String text() {
    return join(sections());
  }

  static String join(List<Section> sections) {
    StringBuilder text = new StringBuilder(sections.stream().mapToInt(Section::length).sum());
    new Lines(sections).forEach(line -> text.append(line).append('\n'));
    return text.toString();
  }

  static Listing of(Extent extent, List<Section> sections) {
    return new Indexed(extent, List.copyOf(sections));
  }

  /** A listing whose sections are known. */
  record Indexed(Extent extent, List<Section> sections) implements Listing {}
}
