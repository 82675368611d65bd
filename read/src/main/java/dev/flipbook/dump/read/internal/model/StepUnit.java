package dev.flipbook.dump.read.internal.model;

import dev.flipbook.pipeline.UnitPath;
import java.util.List;

/**
 * What a step ran on. A compiler may name something that is no unit of its text, such as a loop or
 * a component of the call graph.
 *
 * @param path what the run calls it
 * @param units the units that it stands for, or none for the whole IR
 */
public record StepUnit(UnitPath path, List<UnitPath> units, Share share) {
  /** How much of its units a step ran on. */
  public enum Share {
    ALL,
    /** A part that its name tells from the unit's other parts. */
    NAMED_PART,
    UNNAMED_PART
  }

  /** Returns a unit that stands for itself, or the whole IR. */
  public static StepUnit of(UnitPath path) {
    return new StepUnit(path, path.isWhole() ? List.of() : List.of(path), Share.ALL);
  }

  public boolean isPart() {
    return share != Share.ALL;
  }
}
