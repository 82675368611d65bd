package dev.flipbook.dump.read.internal.format.mlir;

import dev.flipbook.dump.read.internal.format.Header;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.List;

/**
 * One dump of an MLIR log, before it is known where its operation lies.
 *
 * @param name the operation's symbol, or else its name
 * @param sections with paths that start below the operation
 * @param place the operation's path as a dump tree spells it, or else the whole IR's
 * @param remarks what was printed since the dump before
 */
record MlirDump(
    Header header,
    String name,
    boolean named,
    boolean module,
    List<Section> sections,
    UnitPath place,
    List<PassRemark> remarks) {
  /** Returns the last part of a path, without the ordinal that tells equal names apart. */
  static String bareName(UnitPath path) {
    String last = path.name();
    return last.indexOf('#') < 0 ? last : last.replaceFirst("#\\d+$", "");
  }

  /** Returns the paths of the units inside the operation. */
  List<UnitPath> units() {
    return sections.stream()
        .map(Section::unit)
        .filter(unit -> !unit.isWhole() && !unit.equals(MlirSplitter.OUTSIDE))
        .distinct()
        .toList();
  }

  /** Returns the sections for an operation at this path. The empty path is the whole IR's. */
  List<Section> at(UnitPath path) {
    List<Section> placed = new ArrayList<>();
    for (Section section : sections) {
      UnitPath unit = section.unit();
      boolean outside = unit.equals(MlirSplitter.OUTSIDE);
      if (path.isWhole()) {
        placed.add(outside ? section.as(UnitPath.WHOLE, 0) : section);
      } else if (!outside) {
        placed.add(section.as(join(path, unit), section.indent()));
      }
    }
    return placed;
  }

  /** Returns the path that leads to one unit, and on from there. */
  static UnitPath join(UnitPath outer, UnitPath inner) {
    return inner.isWhole() ? outer : join(outer, inner.parent()).child(inner.name());
  }
}
