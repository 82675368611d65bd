package dev.flipbook.instruments.bisect;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answer of {@link Bisect} when the same steps give both good and bad runs, and one of them
 * gives different outputs for the same input. No step is then the first bad one.
 */
public final class NotDeterministicException extends FlipbookException {
  private static final long serialVersionUID = 1L;

  private final String step;
  private final int runs;

  NotDeterministicException(String step, String evidence, int runs) {
    super(step + " is not deterministic: " + evidence);
    this.step = step;
    this.runs = runs;
  }

  /** Returns the step, as {@link Culprit#step} does. */
  public String step() {
    return step;
  }

  /** Returns the answer as one JSON object. */
  public String toJson() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("first_bad_step", null);
    json.put("not_deterministic", step);
    json.put("effect", getMessage());
    json.put("runs", runs);
    return Json.write(json);
  }
}
