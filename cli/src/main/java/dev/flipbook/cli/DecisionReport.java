package dev.flipbook.cli;

import dev.flipbook.dump.read.Change;
import dev.flipbook.dump.read.Decision;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunRemark;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code compare} prints about the steps at which two compiles chose differently. */
record DecisionReport(List<Decision> decisions, Side first, Side second) {
  private static final int MOST_DECISIONS = 5;
  private static final int MOST_REMARKS = 4;

  /**
   * One of the things that are compared.
   *
   * @param unit the one unit that it is, or null for a whole run
   */
  record Side(String label, Run run, @Nullable String unit) {
    Side(String label, Run run) {
      this(label, run, null);
    }

    private Run on(Decision decision) {
      String name = unit == null ? decision.unit() : unit;
      return (name.isEmpty() ? run : run.onlyUnits(name::equals)).ignoringRenames();
    }
  }

  /** What one side's step did to the unit. */
  private record Deed(
      RunStep step, Optional<Boolean> changed, Optional<Change> change, List<Remark> remarks) {
    static Deed of(Run run, RunStep step) {
      return new Deed(
          step,
          run.changed(step),
          run.change(step),
          run.remarks(step).stream().map(RunRemark::remark).toList());
    }

    String outcome() {
      if (step.skipReason().isPresent()) {
        return "skipped";
      }
      return change
          .filter(lines -> !lines.isEmpty())
          .map(lines -> "+" + lines.added() + " -" + lines.removed())
          .orElse(
              changed
                  .map(did -> did ? "changed" : "unchanged")
                  .orElse(change.isPresent() ? "unchanged?" : "unknown"));
    }
  }

  String text() {
    StringBuilder out =
        new StringBuilder(decisions.isEmpty() ? "" : "\ndecisions, the weightiest first:\n");
    for (Decision decision : decisions.subList(0, Math.min(MOST_DECISIONS, decisions.size()))) {
      out.append(
          Labels.oneLine(
              decision.pass() + (decision.unit().isEmpty() ? "" : " on " + decision.unit())));
      out.append(decision.hasSameInput() ? ", given the same IR\n" : "\n");
      side(first, decision, decision.inFirst(), out);
      side(second, decision, decision.inSecond(), out);
    }
    if (decisions.size() > MOST_DECISIONS) {
      out.append("and ")
          .append(decisions.size() - MOST_DECISIONS)
          .append(" lighter ones; --unit narrows them, and --json has all\n");
    }
    return out.toString();
  }

  private static void side(
      Side side, Decision decision, Optional<RunStep> step, StringBuilder out) {
    Optional<Deed> deed = step.map(own -> Deed.of(side.on(decision), own));
    out.append("  ")
        .append(
            Labels.oneLine(
                side.label
                    + ": "
                    + deed.map(own -> own.step.label() + " " + own.outcome())
                        .orElse("no such step")))
        .append('\n');
    List<Remark> remarks = deed.map(Deed::remarks).orElse(List.of());
    remarks.stream()
        .limit(MOST_REMARKS)
        .forEach(remark -> out.append("    ").append(Remarks.text(remark)).append('\n'));
    if (remarks.size() > MOST_REMARKS) {
      out.append("    and ").append(remarks.size() - MOST_REMARKS).append(" more remarks\n");
    }
  }

  List<Map<String, @Nullable Object>> json() {
    // To narrow a run to a unit goes through all its steps, so it is done once for each.
    Map<String, List<Run>> narrowed = new HashMap<>();
    List<Map<String, @Nullable Object>> all = new ArrayList<>();
    for (Decision decision : decisions) {
      List<Run> runs =
          narrowed.computeIfAbsent(
              decision.unit(), unused -> List.of(first.on(decision), second.on(decision)));
      all.add(
          Json.object(
              "unit", decision.unit(),
              "pass", decision.pass(),
              "growth", decision.growth(),
              "same_input", decision.hasSameInput(),
              "first",
                  decision.inFirst().map(step -> json(Deed.of(runs.get(0), step))).orElse(null),
              "second",
                  decision.inSecond().map(step -> json(Deed.of(runs.get(1), step))).orElse(null)));
    }
    return all;
  }

  private static Map<String, @Nullable Object> json(Deed deed) {
    Map<String, @Nullable Object> entry = RunReading.json(deed.step);
    entry.putAll(
        Json.object(
            "changed", deed.changed.orElse(null),
            "added", deed.change.map(Change::added).orElse(null),
            "removed", deed.change.map(Change::removed).orElse(null),
            "remarks", deed.remarks.stream().map(Remarks::json).toList()));
    return entry;
  }
}
