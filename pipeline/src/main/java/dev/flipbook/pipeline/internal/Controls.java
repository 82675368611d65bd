package dev.flipbook.pipeline.internal;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** The characters of users' text that could command a terminal or reorder a line. */
public final class Controls {
  private static final Pattern CONTROL =
      Pattern.compile(
          "(?![\\t\\n]|\\r\\n)[\\p{Cc}\\u061c\\u200e\\u200f\\u2028-\\u202e\\u2066-\\u2069]");

  private Controls() {}

  /** Writes each as an escape. */
  public static String escaped(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(found -> "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
  }

  /** Writes each as a question mark, which keeps the columns. */
  public static String masked(String text) {
    return CONTROL.matcher(text).replaceAll("?");
  }
}
