package dev.flipbook.dump.replay;

import static java.util.Objects.requireNonNullElse;

import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import dev.flipbook.dump.internal.replay.Reproducer;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.TextFiles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code reproducer.json}. Absent members read as empty, and unknown ones are overlooked. */
final class ReproducerReader {
  private static final List<String> REQUIRED =
      List.of("version", "step", "pass", "opt_level", "ir", "adapter", "input", "check");

  private final Path file;
  private final Map<?, ?> members;

  private ReproducerReader(Path file, Map<?, ?> members) {
    this.file = file;
    this.members = members;
  }

  static Reproducer read(Path file) {
    String text = TextFiles.read(file);
    try {
      Object json = JsonParser.any().from(text);
      return new ReproducerReader(file, json instanceof Map<?, ?> object ? object : Map.of())
          .read();
    } catch (JsonParserException e) {
      int offset = Math.max(0, Math.min(e.getCharOffset() - 1, text.length()));
      throw InputException.at(
          file.toString(), text, offset, "this is not valid JSON, or it is cut off");
    }
  }

  private Reproducer read() {
    if (!Reproducer.FORMAT.equals(members.get("format"))) {
      throw error("is not a Flipbook reproducer");
    }
    if (members.get("version") instanceof Number version
        && version.doubleValue() > Reproducer.VERSION) {
      throw error("has format version " + version + ", which needs a newer Flipbook");
    }
    for (String name : REQUIRED) {
      if (members.get(name) == null) {
        throw error("expected a member \"" + name + "\"");
      }
    }
    if (!string("input").matches("[^/\\\\]+")) {
      throw error("'input' must name a file in the same directory");
    }
    Number level = as(Number.class, "opt_level", members.get("opt_level"));
    int optLevel = level.intValue();
    if (optLevel != level.doubleValue()) {
      throw error("\"opt_level\" has the wrong type");
    }
    if (optLevel < 0) {
      throw error("'opt_level' must not be negative");
    }
    return new Reproducer(
        string("step"),
        string("pass"),
        options(),
        optLevel,
        string("ir"),
        string("adapter"),
        string("input"),
        string("check"),
        string("failed"),
        strings("nesting"),
        string("unit"),
        string("run"),
        string("checksum"));
  }

  private String string(String name) {
    return as(String.class, name, requireNonNullElse(members.get(name), ""));
  }

  private List<String> strings(String name) {
    List<?> elements = as(List.class, name, requireNonNullElse(members.get(name), List.of()));
    return elements.stream().map(element -> as(String.class, name, element)).toList();
  }

  private Map<String, String> options() {
    Map<?, ?> stored =
        as(Map.class, "options", requireNonNullElse(members.get("options"), Map.of()));
    Map<String, String> options = new LinkedHashMap<>();
    stored.forEach(
        (key, value) ->
            options.put(
                key.toString(),
                value instanceof Number || value instanceof Boolean
                    ? value.toString()
                    : as(String.class, "options", value)));
    return options;
  }

  private <T> T as(Class<T> type, String name, @Nullable Object value) {
    if (value == null || !type.isInstance(value)) {
      throw error("\"" + name + "\" has the wrong type");
    }
    return type.cast(value);
  }

  private InputException error(String cause) {
    return new InputException(file + ": " + cause);
  }
}
