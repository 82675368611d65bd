package dev.flipbook.dump;

import dev.flipbook.dump.internal.UnitLines;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.text.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Says which lines of a dump are which unit, and where in the source each comes from, so that a
 * reader needs no adapter.
 */
final class UnitIndex {
  private UnitIndex() {}

  /**
   * Returns the index as JSON, or null if it would say nothing that a reader does not find by
   * itself.
   */
  static @Nullable String of(
      IrView ir, boolean whole, @Nullable Predicate<String> filter, String text) {
    Object content = ir.as(Object.class).orElse(null);
    if (content == null) {
      return null;
    }
    Map<String, @Nullable Object> index = Json.object();
    Map<String, String> units =
        (whole || filter != null) && ir.adapter() instanceof IrAdapter.Splitting<Object> splitting
            ? splitting.printUnits(content, filter == null ? unit -> true : filter)
            : Map.of();
    boolean evident =
        ir.adapter().extension().equals("ir")
            && units.values().stream().allMatch(unit -> unit.startsWith("func @"));
    List<Place> places = whole && !evident ? places(units, text) : List.of();
    if (!places.isEmpty()) {
      index.put(
          "units",
          places.stream()
              .map(
                  place ->
                      Json.object(
                          "name", place.name, "line", place.start + 1, "lines", place.lines))
              .toList());
    }
    if (ir.adapter() instanceof IrAdapter.Locating<Object> locating) {
      Map<Integer, SourceLocation> locations = locating.locate(content);
      if (filter != null && !units.isEmpty() && !locations.isEmpty()) {
        locations = moved(locations, places(units, ir.text()), places(units, text));
      }
      if (!locations.isEmpty()) {
        index.put("locations", inOrder(locations));
      }
    }
    return index.isEmpty() ? null : Json.write(index);
  }

  private record Place(String name, int start, int lines) {}

  /** Returns where the units stand in a text, or nothing if one of them does not. */
  private static List<Place> places(Map<String, String> units, String text) {
    List<String> lines = units.isEmpty() ? List.of() : UnitLines.of(text);
    List<Place> places = new ArrayList<>();
    int from = 0;
    for (Map.Entry<String, String> unit : units.entrySet()) {
      List<String> own = UnitLines.of(unit.getValue().strip());
      int start = UnitLines.find(lines, from, own);
      if (start < 0) {
        return List.of();
      }
      places.add(new Place(unit.getKey(), start, own.size()));
      from = start + own.size();
    }
    return places;
  }

  /** Takes the locations of the whole text to a text that holds only some units. */
  private static Map<Integer, SourceLocation> moved(
      Map<Integer, SourceLocation> locations, List<Place> from, List<Place> to) {
    Map<Integer, SourceLocation> moved = new HashMap<>();
    for (int unit = 0; unit < Math.min(from.size(), to.size()); unit++) {
      for (int line = 0; line < from.get(unit).lines; line++) {
        SourceLocation location = locations.get(from.get(unit).start + line);
        if (location != null) {
          moved.put(to.get(unit).start + line, location);
        }
      }
    }
    return moved;
  }

  /** Returns a text for each line, which is empty if the line has no location. */
  private static List<String> inOrder(Map<Integer, SourceLocation> locations) {
    return IntStream.rangeClosed(0, Collections.max(locations.keySet()))
        .mapToObj(locations::get)
        .map(location -> location == null ? "" : location.withCalls())
        .toList();
  }
}
