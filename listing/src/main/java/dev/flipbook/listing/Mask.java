package dev.flipbook.listing;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * What a comparison overlooks, beyond what the language itself says means nothing.
 *
 * @param patterns the parts of lines that the user named
 * @param renames whether to overlook decoration and a consistent renaming
 */
public record Mask(List<Pattern> patterns, boolean renames) implements UnaryOperator<String> {
  public static final Mask NONE = new Mask(List.of(), false);
  public static final Mask RENAMES = new Mask(List.of(), true);

  /** Returns a mask with the same patterns. */
  public Mask withRenames(boolean overlooked) {
    return new Mask(patterns, overlooked);
  }

  @Override
  public String apply(String line) {
    String masked = line;
    for (Pattern pattern : patterns) {
      masked = pattern.matcher(masked).replaceAll("");
    }
    return masked;
  }
}
