package dev.flipbook.dump.read.internal.format.flipbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.UnitPath;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Finds the paths of units in a manifest from before 0.3, which has only their names joined by
 * slashes. A slash is taken for nesting unless the steps' groups prove otherwise: each level takes
 * a group, and the steps of one group are all equally deep.
 */
final class InferredPaths {
  /** By a unit's text, how many names it has at most. */
  private final Map<String, Integer> depths = new HashMap<>();

  private record Place(long parent, JsonNode groups) {}

  /** Goes through the whole manifest, since the proof may stand in any line. */
  InferredPaths(Source text, Path manifest) {
    Map<Place, Set<String>> units = new HashMap<>();
    for (LineCursor line = new LineCursor(text); line.advance(); ) {
      try {
        JsonNode step = StoredJson.parse(line.toString(), manifest);
        String unit = step.path("unit").asText();
        if (!unit.isEmpty()) {
          Place place = new Place(step.path("parent").asLong(-1), step.path("groups"));
          units.computeIfAbsent(place, unused -> new HashSet<>()).add(unit);
        }
      } catch (InputException damaged) {
        // The reader of the steps says so when it comes to this line.
      }
    }
    units.forEach(this::addSiblings);
  }

  private void addSiblings(Place place, Set<String> siblings) {
    int depth = place.parent < 0 ? Math.max(1, place.groups.size()) : Integer.MAX_VALUE;
    for (String unit : siblings) {
      depth = Math.min(depth, unit.split("/", -1).length);
    }
    for (String unit : siblings) {
      depths.merge(unit, depth, Math::min);
    }
  }

  UnitPath of(String unit) {
    int depth = depths.getOrDefault(unit, Integer.MAX_VALUE);
    // A unit lies in the longest one that had a step of its own, and is not as deep.
    for (int slash = unit.lastIndexOf('/'); slash > 0; slash = unit.lastIndexOf('/', slash - 1)) {
      String outer = unit.substring(0, slash);
      if (depths.getOrDefault(outer, depth) < depth) {
        return below(of(outer), unit.substring(slash + 1), depth);
      }
    }
    return below(UnitPath.WHOLE, unit, depth);
  }

  private static UnitPath below(UnitPath outer, String rest, int depth) {
    UnitPath path = outer;
    for (String name : rest.split("/", depth - outer.names().size())) {
      path = path.child(name);
    }
    return path;
  }
}
