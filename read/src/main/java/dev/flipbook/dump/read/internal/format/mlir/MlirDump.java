package dev.flipbook.dump.read.internal.format.mlir;

import dev.flipbook.dump.read.internal.format.Header;
import dev.flipbook.listing.Section;
import java.util.ArrayList;
import java.util.List;

/**
 * One dump of an MLIR log, before it is known where its operation lies.
 *
 * @param name the operation's symbol, or else its name
 * @param sections with paths that start below the operation
 * @param place the operation's path as a dump tree spells it, or the empty string
 */
record MlirDump(
    Header header,
    String name,
    boolean named,
    boolean module,
    List<Section> sections,
    String place) {
  /** Returns the last part of a path, without the ordinal that tells equal names apart. */
  static String bareName(String path) {
    String last = path.substring(path.lastIndexOf('/') + 1);
    return last.indexOf('#') < 0 ? last : last.replaceFirst("#\\d+$", "");
  }

  /** Returns the paths of the units inside the operation. */
  List<String> units() {
    return sections.stream()
        .map(Section::unit)
        .filter(unit -> !unit.isEmpty() && !unit.equals(MlirSplitter.OUTSIDE))
        .distinct()
        .toList();
  }

  /** Returns the sections for an operation at this path. The empty path is the whole IR's. */
  List<Section> at(String path) {
    List<Section> placed = new ArrayList<>();
    for (Section section : sections) {
      String unit = section.unit();
      boolean outside = unit.equals(MlirSplitter.OUTSIDE);
      if (path.isEmpty()) {
        placed.add(outside ? section.as("", 0) : section);
      } else if (!outside) {
        placed.add(section.as(unit.isEmpty() ? path : path + "/" + unit, section.indent()));
      }
    }
    return placed;
  }
}
