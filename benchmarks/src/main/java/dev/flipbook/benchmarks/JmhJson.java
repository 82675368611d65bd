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
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Reads the steps out of JMH's results. */
final class JmhJson {
  private static final String KEY = "/params/step";
  private static final String NUMBER = "/params/number";
  private static final String FORKS = "/forks";
  private static final String UNIT = "/primaryMetric/scoreUnit";
  private static final String TIME = "/primaryMetric/score";
  private static final String ERROR = "/primaryMetric/scoreError";
  private static final String BYTES = "/secondaryMetrics/bytes/score";
  private static final String RUNS = "/secondaryMetrics/runs/score";
  private static final Set<String> FIELDS =
      Set.of(KEY, NUMBER, FORKS, UNIT, TIME, ERROR, BYTES, RUNS);
  private static final int DEEPEST_FIELD = 4;

  private JmhJson() {}

  static List<StepCost> read(String text, String origin) {
    List<StepCost> steps = new ArrayList<>();
    try (JsonParser json = new JsonFactory().createParser(text)) {
      Map<String, String> fields = new HashMap<>();
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        int depth = json.getParsingContext().getNestingDepth();
        if (token.isStructStart() && depth > DEEPEST_FIELD) {
          json.skipChildren();
        } else if (token == JsonToken.END_OBJECT && depth == 1) {
          steps.add(step(fields, origin));
          fields.clear();
        } else if (token.isScalarValue() && depth < 2) {
          throw notOurs(origin);
        } else if (token.isScalarValue() && json.getParsingContext().inObject()) {
          String path = json.getParsingContext().pathAsPointer().tail().toString();
          if (FIELDS.contains(path)) {
            fields.put(path, json.getText());
          }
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
    String key = fields.get(KEY);
    if (key == null || !key.matches("(?s).+#\\d{1,18}") || !"ns/op".equals(fields.get(UNIT))) {
      throw notOurs(origin);
    }
    ToDoubleFunction<String> number = path -> number(fields, path, origin + ": " + key);
    return new StepCost(
        (long) number.applyAsDouble(NUMBER),
        key,
        number.applyAsDouble(TIME),
        number.applyAsDouble(ERROR),
        number.applyAsDouble(BYTES) / number.applyAsDouble(RUNS),
        number.applyAsDouble(FORKS) < 2);
  }

  /** JMH writes an unknown number as "NaN", against which no slowdown would ever show. */
  private static double number(Map<String, String> fields, String path, String place) {
    String text = fields.get(path);
    try {
      double value = text == null ? -1 : Double.parseDouble(text);
      boolean divisor = path.equals(TIME) || path.equals(RUNS);
      if (Double.isFinite(value) && (divisor ? value > 0 : value >= 0)) {
        return value;
      }
    } catch (NumberFormatException e) {
      // Refused below, as any other bad value is.
    }
    throw new InputException(
        place + " has " + (text == null ? "nothing" : "the bad value " + text) + " at " + path);
  }

  private static InputException notOurs(String origin) {
    return new InputException(origin + ": is not the saved result of a Flipbook benchmark");
  }
}
