package dev.flipbook.pipeline.internal.selection;

import dev.flipbook.pipeline.UnitPath;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A user's name for some steps: {@code dce}, {@code dce#2}, {@code dce@f} or {@code dce#2@f}. A
 * pass's own name may hold {@code #} and {@code @}, so a selector is read against each pass.
 *
 * @param occurrence which time the pass is reached for a unit, or 0 for every time
 * @param unit the unit, or the empty string for every unit
 */
public record Selector(String pass, long occurrence, String unit) {
  private static final Pattern SUFFIXES =
      Pattern.compile("(?s)(?:#0*([1-9][0-9]{0,16}))?(?:@(.+))?");

  /** Reads the text as a selector of this pass, or returns null if it names another. */
  public static @Nullable Selector parse(String text, String pass) {
    if (!text.startsWith(pass)) {
      return null;
    }
    Matcher suffixes = SUFFIXES.matcher(text).region(pass.length(), text.length());
    if (!suffixes.matches()) {
      return null;
    }
    return new Selector(
        pass,
        suffixes.group(1) == null ? 0 : Long.parseLong(suffixes.group(1)),
        Objects.requireNonNullElse(suffixes.group(2), ""));
  }

  /** Returns the likely name of the pass in a selector that matches no known pass. */
  static String passIn(String text) {
    return text.replaceFirst("(?s)(?<=.)(#[0-9]+)?(@.+)?$", "");
  }

  public boolean matches(long occurrence, UnitPath path) {
    return (this.occurrence == 0 || this.occurrence == occurrence) && matchesUnit(path);
  }

  boolean matchesUnit(UnitPath path) {
    return unit.isEmpty() || path.isNamedBy(unit);
  }
}
