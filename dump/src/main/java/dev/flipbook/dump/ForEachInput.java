package dev.flipbook.dump;

import dev.flipbook.dump.internal.UnitLines;
import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Rebuilds the whole IR as a step inside a {@code ForEach} found it, for a reproducer whose unit
 * can't be read or checked alone. Printing the whole before each step would take quadratic time,
 * and other threads are changing it. So it is printed once, and the unit's later text is put in.
 */
final class ForEachInput {
  private final IrView whole;
  private final Map<Thread, Unit> units = new ConcurrentHashMap<>();

  /** One of the outermost units, as it was at first and before some step. */
  private record Unit(String name, IrView first, IrView now) {}

  ForEachInput(IrView whole) {
    this.whole = whole.keep();
  }

  /**
   * Returns the runs of {@code ForEach} that hold a step with no other step between, outermost
   * first.
   */
  static List<Group> around(Step step) {
    List<Group> groups = new ArrayList<>();
    for (Group each = step.group().orElse(null); each != null; each = each.group().orElse(null)) {
      if (each.isForEach()) {
        groups.add(0, each);
      }
    }
    return groups;
  }

  IrAdapter<Object> adapter() {
    return whole.adapter();
  }

  void beforePass(Step step, IrView ir, List<Group> nesting) {
    IrView unit = ir;
    for (int i = 1; i < nesting.size(); i++) {
      unit = unit.enclosing().orElseThrow();
    }
    String name = nesting.size() > 1 ? nesting.get(1).unit() : step.unit();
    IrView now = unit.keep();
    Unit known = units.get(Thread.currentThread());
    Unit current =
        new Unit(name, known != null && known.name.equals(name) ? known.first : now, now);
    units.put(Thread.currentThread(), current);
  }

  /**
   * Returns the whole text before the thread's latest step, if the unit's text can be found in it.
   */
  Optional<String> textBefore() {
    Unit unit = units.get(Thread.currentThread());
    if (unit == null || !unit.first.isPrintable()) {
      return Optional.empty();
    }
    List<String> lines = new ArrayList<>(UnitLines.of(whole.text()));
    List<String> own = UnitLines.of(unit.first.text().strip());
    int start = UnitLines.find(lines, 0, own);
    if (start < 0 || UnitLines.find(lines, start + 1, own) >= 0) {
      return Optional.empty();
    }
    String head = lines.get(start);
    String indent = head.substring(0, head.length() - head.stripLeading().length());
    lines.subList(start, start + own.size()).clear();
    lines.addAll(start, unit.now.text().strip().lines().map(line -> indent + line).toList());
    return Optional.of(String.join("\n", lines));
  }
}
