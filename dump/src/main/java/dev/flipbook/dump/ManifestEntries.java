package dev.flipbook.dump;

import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of a step's line in the manifest. What is empty is left out. */
final class ManifestEntries {
  private ManifestEntries() {}

  /** Returns the step's number and key. */
  static Map<String, @Nullable Object> key(Step step) {
    Map<String, @Nullable Object> entry =
        Json.object(
            "step", step.number() < 0 ? null : step.number(),
            "pass", step.name(),
            "unit", step.unit(),
            "occurrence", step.occurrence());
    if (step.unit().contains("/")) {
      // A slash may stand between two names, or inside one.
      entry.put("unit_names", step.unitPath().names());
    }
    return entry;
  }

  /**
   * Returns the round of the nearest group that a host repeats, or 0. It is true only while the
   * step runs.
   */
  static int roundOf(Step step) {
    Group group = step.isFromHost() ? step.group().orElse(null) : null;
    while (group != null && group.round() == 0) {
      group = group.group().orElse(null);
    }
    return group == null ? 0 : group.round();
  }

  /**
   * Returns the line that says which tokens of an IR may be renamed, which are decoration, and
   * which are labels and jumps. It amends no step, and so a reader from before these lines
   * overlooks it.
   */
  static Map<String, @Nullable Object> syntax(String key, Object value, IrAdapter<?> adapter) {
    Map<String, @Nullable Object> line =
        Json.object(
            "amends",
            -2,
            key,
            value,
            "renamable",
            adapter.renamable(),
            "decoration",
            adapter.decoration());
    if (!adapter.controlFlow().isEmpty()) {
      line.put("control_flow", adapter.controlFlow());
    }
    return line;
  }

  /** Returns the line that says that the run failed outside any step. It too amends no step. */
  static Map<String, @Nullable Object> failedRun() {
    return Json.object("amends", -2, "run_failed", true);
  }

  /** Returns the step's number, key and place. */
  static Map<String, @Nullable Object> identity(Step step) {
    Map<String, @Nullable Object> entry = key(step);
    step.parent().ifPresent(parent -> entry.put("parent", parent.number()));
    Deque<String> groups = new ArrayDeque<>();
    for (Group group = step.group().orElse(null);
        group != null;
        group = group.group().orElse(null)) {
      groups.addFirst(group.name());
    }
    if (!groups.isEmpty()) {
      entry.put("groups", groups);
    }
    if (!step.options().isEmpty()) {
      entry.put("options", step.options());
    }
    return entry;
  }

  /** Returns its identity and what was collected while it ran. */
  static Map<String, @Nullable Object> measured(Step step) {
    Map<String, @Nullable Object> entry = identity(step);
    entry.put("start_ns", step.startNanos());
    entry.put("total_ns", step.totalNanos());
    entry.put("self_ns", step.selfNanos());
    entry.put("changed", step.changed().orElse(null));
    if (!step.statistics().isEmpty()) {
      entry.put("statistics", step.statistics());
    }
    List<Object> remarks = new ArrayList<>();
    for (Remark remark : step.remarks()) {
      Map<String, @Nullable Object> said =
          Json.object("unit", remark.unit(), "message", remark.message());
      remark.location().ifPresent(place -> said.put("location", place.withCalls()));
      remarks.add(said);
    }
    if (!remarks.isEmpty()) {
      entry.put("remarks", remarks);
    }
    return entry;
  }
}
