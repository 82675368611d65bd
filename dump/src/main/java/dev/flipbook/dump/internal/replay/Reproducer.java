package dev.flipbook.dump.internal.replay;

import dev.flipbook.text.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code reproducer.json} says about a failed step.
 *
 * @param step its label, such as {@code 007_dce}
 * @param ir the class that the IR's adapter describes
 * @param adapter the class of the IR's adapter
 * @param input the file beside it that holds the step's input
 * @param check the flags of the check that rejected the step, or the empty string if the pass threw
 * @param nesting if the input is the IR around the step's unit, the names of the {@code ForEach}
 *     groups that lead to the pass
 * @param unit the unit on which the pass failed, if there is a nesting
 * @param run the name of the run, or the empty string
 * @param checksum of the input as it was saved; empty before 0.3
 */
public record Reproducer(
    String step,
    String pass,
    Map<String, String> options,
    int optLevel,
    String ir,
    String adapter,
    String input,
    String check,
    String failure,
    List<String> nesting,
    String unit,
    String run,
    String checksum) {
  /** The name of the file in a reproducer's directory. */
  public static final String FILE = "reproducer.json";

  public static final String FORMAT = "flipbook-reproducer";
  public static final int VERSION = 1;

  /** How the file begins. */
  public static final String START = "{\"format\":\"" + FORMAT + "\",";

  /** Returns the content of the file. */
  public String toJson() {
    Map<String, @Nullable Object> json =
        Json.object(
            "format",
            FORMAT,
            "version",
            VERSION,
            "step",
            step,
            "pass",
            pass,
            "options",
            options,
            "opt_level",
            optLevel,
            "ir",
            ir,
            "adapter",
            adapter,
            "input",
            input,
            "check",
            check,
            "failed",
            failure,
            "checksum",
            checksum);
    if (!run.isEmpty()) {
      json.put("run", run);
    }
    if (!nesting.isEmpty()) {
      json.putAll(Json.object("nesting", nesting, "unit", unit));
    }
    return Json.write(json) + "\n";
  }
}
