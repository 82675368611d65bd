package dev.flipbook.listing;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison overlooks, beyond what the language itself says means nothing.
 *
 * @param patterns the parts of lines that the user named
 * @param renames whether to overlook decoration and a consistent renaming
 * @param source if there is one, a change counts only on the lines that come from it
 * @param twoRuns whether the texts are from two processes, whose addresses have nothing in common
 */
public record Mask(
    List<Pattern> patterns, boolean renames, @Nullable SourceLine source, boolean twoRuns)
    implements UnaryOperator<String> {
  public static final Mask NONE = new Mask(List.of(), false);
  public static final Mask RENAMES = new Mask(List.of(), true);

  public Mask(List<Pattern> patterns, boolean renames) {
    this(patterns, renames, null, false);
  }

  /** Returns the same mask, for a text of one run and a text of another. */
  public Mask acrossRuns() {
    return new Mask(patterns, renames, source, true);
  }

  /** Returns a mask with the same patterns. */
  public Mask withRenames(boolean overlooked) {
    return new Mask(patterns, overlooked, source, twoRuns);
  }

  /** Returns a mask that also overlooks what the other does. */
  public Mask and(Mask other) {
    return new Mask(
        Stream.concat(patterns.stream(), other.patterns.stream()).distinct().toList(),
        renames || other.renames,
        source != null ? source : other.source,
        twoRuns || other.twoRuns);
  }

  @Override
  public String apply(String line) {
    String masked = line;
    for (Pattern pattern : patterns) {
      masked = pattern.matcher(masked).replaceAll("");
    }
    return masked;
  }

  /**
   * Returns what is compared of a line, or null if the syntax or this mask leaves nothing of it.
   */
  @Nullable String steady(String line, Syntax syntax) {
    if (patterns.isEmpty()) {
      return syntax.steady(line);
    }
    String masked = apply(line);
    return masked.isBlank() && !line.isBlank() ? null : syntax.steady(masked);
  }
}
