package dev.flipbook.dump.read.internal.format.plain;

import dev.flipbook.dump.read.format.DumpHeader;
import dev.flipbook.dump.read.format.LogFormat;
import dev.flipbook.pipeline.InputException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A log whose headers the user describes with a regular expression. */
public record HeaderPattern(Pattern pattern) implements LogFormat {
  private static final Pattern FUNCTION =
      Pattern.compile(
          "\\s*(?:define|func|func\\.func|function|fn|def)\\b[^(]*?[@ ]([\\w.$]+)\\(.*[{:]\\s*");

  public HeaderPattern {
    if (!hasGroup(pattern, "pass")) {
      throw new InputException(
          "the header '"
              + pattern
              + "' needs a group that names the pass, as in 'After (?<pass>\\w+)'");
    }
  }

  @Override
  public String name() {
    return "'" + pattern + "'";
  }

  @Override
  public Optional<DumpHeader> header(String line) {
    Matcher header = pattern.matcher(line);
    if (!header.find() && !header.reset(line.stripTrailing()).find()) {
      return Optional.empty();
    }
    String unit = hasGroup(pattern, "unit") ? header.group("unit") : null;
    return Optional.of(
        DumpHeader.after(Objects.toString(header.group("pass"), "?").strip())
            .on(Objects.toString(unit, "").strip()));
  }

  @Override
  public Optional<String> unit(String line) {
    Matcher function = FUNCTION.matcher(line);
    return function.matches() ? Optional.of(function.group(1)) : Optional.empty();
  }

  /** Java 17 can't list a pattern's groups. */
  private static boolean hasGroup(Pattern pattern, String name) {
    return pattern.pattern().contains("(?<" + name + ">");
  }
}
