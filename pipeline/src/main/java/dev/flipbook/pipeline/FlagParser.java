package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the text form of {@link Flags}. */
final class FlagParser {
  private final String text;
  private final String origin;
  private final Map<String, Flag> known = new LinkedHashMap<>();
  private int position;

  FlagParser(String text, String origin, List<Flag> known) {
    this.text = text;
    this.origin = origin;
    known.forEach(flag -> this.known.put(flag.name(), flag));
  }

  Flags parse() {
    Flags flags = Flags.NONE;
    while (position < text.length()) {
      int start = position;
      String key = until(",=");
      boolean hasValue = accept('=');
      String value = hasValue ? value() : "";
      if (!key.isEmpty() || hasValue) {
        check(start, key, hasValue, value);
        flags = flags.with(key, value);
      }
      accept(',');
    }
    return flags;
  }

  private void check(int start, String key, boolean hasValue, String value) {
    Flag flag = known.get(key);
    if (flag == null) {
      List<String> listed =
          known.values().stream()
              .filter(each -> !each.description().isEmpty())
              .map(Flag::name)
              .toList();
      String guess =
          Spelling.nearest(key, listed).stream()
              .findFirst()
              .map(name -> " (did you mean '" + name + "'?)")
              .orElse("");
      throw error(
          start,
          "unknown key '" + key + "'" + guess + "; the keys are " + String.join(", ", listed));
    }
    if (flag.valueLabel().isEmpty() && hasValue) {
      throw error(start, key + " takes no value");
    }
    if (!flag.valueLabel().isEmpty() && value.isEmpty()) {
      throw error(start, key + " needs a value: " + key + "=" + flag.valueLabel());
    }
  }

  private String value() {
    int start = position;
    if (!accept('"') && !accept('\'')) {
      return until(",");
    }
    char quote = text.charAt(start);
    StringBuilder value = new StringBuilder();
    while (true) {
      if (position == text.length()) {
        throw error(start, "this quote is never closed");
      }
      if (accept(quote) && !text.startsWith(String.valueOf(quote), position)) {
        break;
      }
      value.append(text.charAt(position++));
    }
    int end = position;
    if (!until(",").isEmpty()) {
      throw error(end, "expected a comma after the closing quote");
    }
    return value.toString();
  }

  private String until(String stops) {
    int start = position;
    while (position < text.length() && stops.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    return text.substring(start, position).strip();
  }

  private boolean accept(char expected) {
    boolean found = position < text.length() && text.charAt(position) == expected;
    position += found ? 1 : 0;
    return found;
  }

  private InputException error(int offset, String problem) {
    return InputException.at(origin, text, offset, problem);
  }
}
