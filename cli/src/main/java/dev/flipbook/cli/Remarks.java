package dev.flipbook.cli;

import dev.flipbook.dump.read.RunRemark;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the commands print a remark. */
final class Remarks {
  private Remarks() {}

  /** Returns the place and the message, as a compiler would print them. */
  static String text(Remark remark) {
    return Labels.oneLine(
        remark.location().map(place -> place + ": ").orElse("")
            + remark.message().replace('\n', ' '));
  }

  /** Returns the step and the unit, as far as they are known. */
  static String origin(RunRemark said) {
    String unit = said.remark().unit();
    return Labels.oneLine(
        said.step().map(RunStep::label).orElse(said.pass().isEmpty() ? "?" : said.pass())
            + (unit.isEmpty() ? "" : " on " + unit));
  }

  static Map<String, @Nullable Object> json(Remark remark) {
    return Json.object(
        "unit",
        remark.unit(),
        "message",
        remark.message(),
        "location",
        remark.location().map(String::valueOf).orElse(null));
  }

  static Map<String, @Nullable Object> json(RunRemark said) {
    Map<String, @Nullable Object> entry =
        Json.object(
            "step",
            said.step().map(RunStep::number).orElse(null),
            "pass",
            said.pass().isEmpty() ? null : said.pass());
    entry.putAll(json(said.remark()));
    return entry;
  }
}
