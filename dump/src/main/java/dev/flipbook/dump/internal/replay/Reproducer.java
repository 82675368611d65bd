package dev.flipbook.dump.internal.replay;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.internal.Json;
import dev.flipbook.pipeline.internal.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * What {@code reproducer.json} says about a failed step.
 *
 * @param step its label, such as {@code 007_dce}
 * @param adapter the class of the IR's adapter
 * @param input the file beside it that holds the step's input
 * @param check the check that rejected the step, or the empty string if the pass threw
 * @param seed what {@code check-each} drew its inputs from
 */
public record Reproducer(
    String step,
    String pass,
    Map<String, String> options,
    int optLevel,
    String adapter,
    String input,
    String check,
    long seed,
    String failure) {
  /** The name of the file in a reproducer's directory. */
  public static final String FILE = "reproducer.json";

  private static final String FORMAT = "flipbook-reproducer";
  private static final int VERSION = 1;

  /** Returns the content of the file. */
  public String toJson() {
    return Json.write(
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
                "adapter",
                adapter,
                "input",
                input,
                "check",
                check,
                "seed",
                seed,
                "failure",
                failure))
        + "\n";
  }

  static Reproducer read(Path file) {
    String text = TextFiles.read(file);
    Map<String, String> fields = new HashMap<>();
    Map<String, String> options = new TreeMap<>();
    try (JsonParser json = new JsonFactory().createParser(text)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        if (token.isScalarValue() && json.getParsingContext().inObject()) {
          String owner = json.getParsingContext().getParent().getCurrentName();
          if (owner == null || owner.equals("options")) {
            (owner == null ? fields : options).put(json.currentName(), json.getText());
          }
        }
      }
    } catch (JsonProcessingException e) {
      int offset = e.getLocation() == null ? 0 : (int) e.getLocation().getCharOffset();
      throw InputException.at(
          file.toString(), text, offset, "this is not valid JSON, or it is cut off");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (!FORMAT.equals(fields.get("format"))) {
      throw new InputException(file + ": is not a Flipbook reproducer");
    }
    Fields in = new Fields(file, fields);
    if (in.number("version") > VERSION) {
      throw new InputException(
          file + ": has format version " + in.number("version") + ", which needs a newer Flipbook");
    }
    if (!in.text("input").matches("[^/\\\\]+")) {
      throw new InputException(file + ": 'input' must name a file in the same directory");
    }
    return new Reproducer(
        in.text("step"),
        in.text("pass"),
        options,
        (int) Math.max(0, Math.min(Integer.MAX_VALUE, in.number("opt_level"))),
        in.text("adapter"),
        in.text("input"),
        in.text("check"),
        in.number("seed"),
        in.text("failure"));
  }

  private record Fields(Path file, Map<String, String> values) {
    String text(String name) {
      String value = values.get(name);
      if (value == null) {
        throw new InputException(file + ": has no '" + name + "'");
      }
      return value;
    }

    long number(String name) {
      try {
        return Long.parseLong(text(name));
      } catch (NumberFormatException e) {
        throw new InputException(file + ": '" + name + "' is not a whole number", e);
      }
    }
  }
}
