package dev.flipbook.benchmarks;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Reads the steps out of JMH's results. */
final class JmhJson {
  private JmhJson() {}

  static List<StepCost> read(String text, String origin) {
    List<StepCost> steps = new ArrayList<>();
    try (JsonParser json = new JsonFactory().createParser(text)) {
      Map<String, String> fields = new HashMap<>();
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        String path = json.getParsingContext().pathAsPointer().toString();
        if (token.isScalarValue()) {
          fields.put(path.replaceFirst("^/\\d+/", ""), json.getText());
        } else if (token == JsonToken.END_OBJECT && path.matches("/\\d+")) {
          steps.add(step(fields, origin));
          fields.clear();
        }
      }
    } catch (JsonProcessingException e) {
      throw InputException.at(
          origin,
          text,
          e.getLocation() == null ? 0 : (int) e.getLocation().getCharOffset(),
          "this is not valid JSON, or it is cut off");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (steps.isEmpty()) {
      throw notOurs(origin);
    }
    return List.copyOf(steps);
  }

  private static StepCost step(Map<String, String> fields, String origin) {
    String key = fields.get("params/step");
    if (key == null || !"ns/op".equals(fields.get("primaryMetric/scoreUnit"))) {
      throw notOurs(origin);
    }
    ToDoubleFunction<String> number = path -> Double.parseDouble(fields.getOrDefault(path, ""));
    try {
      return new StepCost(
          (long) number.applyAsDouble("params/number"),
          key,
          number.applyAsDouble("primaryMetric/score"),
          number.applyAsDouble("primaryMetric/scoreError"),
          number.applyAsDouble("secondaryMetrics/bytes/score")
              / number.applyAsDouble("secondaryMetrics/runs/score"));
    } catch (NumberFormatException e) {
      throw notOurs(origin);
    }
  }

  private static InputException notOurs(String origin) {
    return new InputException(origin + ": is not the saved result of a Flipbook benchmark");
  }
}
