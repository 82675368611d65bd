package dev.flipbook.listing;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place in a source file.
 *
 * @param column 0 if the compiler gave none
 */
public record Location(String file, int line, int column) {
  private static final Pattern TEXT = Pattern.compile("\"?(.+?)\"?:(\\d{1,9})(?::(\\d{1,9}))?");

  /** Reads text such as {@code v.c:4:27} or {@code "v.c":4}, or returns null if it is none. */
  public static @Nullable Location parse(String text) {
    Matcher parts = TEXT.matcher(text);
    return parts.matches()
        ? new Location(
            parts.group(1),
            Integer.parseInt(parts.group(2)),
            parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)))
        : null;
  }

  @Override
  public String toString() {
    return file + ":" + line + (column == 0 ? "" : ":" + column);
  }
}
