package dev.flipbook.instruments;

import dev.flipbook.pipeline.internal.Json;
import dev.flipbook.pipeline.internal.Labels;
import java.util.List;

/** One line of the timing tree. Microseconds are summed after rounding, so that they add up. */
record Timing(
    String name, long runs, long self, long total, long totalMicros, List<Timing> children) {
  static Timing of(String name, long runs, long self, List<Timing> children) {
    return new Timing(
        name,
        runs,
        self,
        self + children.stream().mapToLong(Timing::total).sum(),
        micros(self) + children.stream().mapToLong(Timing::totalMicros).sum(),
        children);
  }

  void render(StringBuilder text, int depth, Timing parent, Timing all) {
    text.append("\t".repeat(depth)).append(Labels.oneLine(name));
    text.append(
        ": "
            + totalMicros
            + "us ["
            + micros(self)
            + "us] ("
            + shareOf(all)
            + "; "
            + shareOf(parent)
            + ")\n");
    children.forEach(child -> child.render(text, depth + 1, this, all));
  }

  Object toJson() {
    return Json.object(
        "name",
        name,
        "runs",
        runs == 0 ? null : runs,
        "total_ns",
        total,
        "self_ns",
        self,
        "children",
        children.stream().map(Timing::toJson).toList());
  }

  private String shareOf(Timing whole) {
    long hundredths = whole.total == 0 ? 0 : Math.round(10_000.0 * total / whole.total);
    return hundredths / 100 + (hundredths % 100 < 10 ? ".0" : ".") + hundredths % 100 + "%";
  }

  private static long micros(long nanos) {
    return (nanos + 500) / 1000;
  }
}
