package dev.flipbook.pipeline.internal.flags;

import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.internal.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the text form of {@link Flags}. */
public final class FlagParser {
  private final String text;
  private final String origin;

  /** The flags that may be given, or null for any. */
  private final @Nullable List<Flag> known;

  private int position;

  public FlagParser(String text, String origin, @Nullable List<Flag> known) {
    this.text = text;
    this.origin = origin;
    this.known = known;
  }

  /** Returns the keys and their values, in order. */
  public List<Map.Entry<String, String>> parse() {
    List<Map.Entry<String, String>> entries = new ArrayList<>();
    while (position < text.length()) {
      int start = position;
      String key = until(",=");
      boolean hasValue = accept('=');
      String value = hasValue ? value() : "";
      if (!key.isEmpty() || hasValue) {
        Optional<String> problem =
            known == null ? Optional.empty() : problem(known, key, hasValue, value);
        if (problem.isPresent()) {
          throw error(start, problem.get());
        }
        entries.add(
            Map.entry(
                key,
                isInHome(key, value)
                    ? System.getProperty("user.home") + value.substring(1)
                    : value));
      }
      accept(',');
    }
    return entries;
  }

  /** No shell expands the tilde of {@code FLIPBOOK=dump=~/out}. */
  private boolean isInHome(String key, String value) {
    return value.startsWith("~/")
        && known != null
        && known.stream().anyMatch(flag -> flag.name().equals(key) && flag.isPath());
  }

  /** Holds options that were put together in code to the rules of the text form. */
  public static void check(List<Map.Entry<String, String>> entries, List<Flag> known) {
    for (Map.Entry<String, String> entry : entries) {
      problem(known, entry.getKey(), !entry.getValue().isEmpty(), entry.getValue())
          .ifPresent(
              problem -> {
                throw new InputException(problem);
              });
    }
  }

  private static Optional<String> problem(
      List<Flag> known, String key, boolean hasValue, String value) {
    for (Flag flag : known) {
      if (!flag.name().equals(key)) {
        continue;
      }
      if (flag.valueLabel().isEmpty()) {
        return hasValue ? Optional.of(key + " takes no value") : Optional.empty();
      }
      return value.isEmpty()
          ? Optional.of(key + " needs a value: " + key + "=" + flag.valueLabel())
          : Optional.empty();
    }
    List<String> listed =
        known.stream().filter(each -> !each.description().isEmpty()).map(Flag::name).toList();
    String guess =
        Spelling.nearest(key, listed).stream()
            .findFirst()
            .map(name -> " (did you mean '" + name + "'?)")
            .orElse("");
    return Optional.of(
        "unknown key '"
            + key
            + "'"
            + guess
            + "; the keys are "
            + String.join(", ", listed)
            + (guess.isEmpty()
                ? ". Others need their artifact, such as flipbook-trace, on the class path"
                : ""));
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
