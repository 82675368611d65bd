package dev.flipbook.dump;

import dev.flipbook.dump.internal.UnitLines;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Says which lines of a dump are which unit, so that a reader needs no adapter. */
final class UnitIndex {
  private UnitIndex() {}

  /** Returns the index as JSON, or null if there are no units or a reader finds them by itself. */
  static @Nullable String of(IrView ir, @Nullable Predicate<String> filter, String text) {
    Object whole = ir.as(Object.class).orElse(null);
    if (whole == null || !(ir.adapter() instanceof IrAdapter.Splitting<Object> splitting)) {
      return null;
    }
    Map<String, String> units = splitting.printUnits(whole, filter == null ? unit -> true : filter);
    if (units.isEmpty()
        || (splitting.extension().equals("ir")
            && units.values().stream().allMatch(unit -> unit.startsWith("func @")))) {
      return null;
    }
    List<String> lines = UnitLines.of(text);
    List<Object> places = new ArrayList<>();
    int from = 0;
    for (Map.Entry<String, String> unit : units.entrySet()) {
      List<String> own = UnitLines.of(unit.getValue().strip());
      int start = UnitLines.find(lines, from, own);
      if (start < 0) {
        return null;
      }
      places.add(Json.object("name", unit.getKey(), "line", start + 1, "lines", own.size()));
      from = start + own.size();
    }
    return Json.write(Json.object("units", places));
  }
}
