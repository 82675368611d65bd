package dev.flipbook.text;

import java.util.HexFormat;

/** How users' text is shown in reports. */
public final class Labels {
  private Labels() {}

  /** Keeps a user's text on its own line of a report, and out of the terminal's control. */
  public static String oneLine(String text) {
    return visible(text.replace('\t', ' ').replace('\n', ' ').replace('\r', ' '));
  }

  /**
   * Writes as an escape, in the notation of Java and JSON, each character that could move a
   * terminal's cursor, give it a command or reorder a line. Tabs and line ends stay.
   */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isControl(c) && c != '\t' && c != '\n' && !text.startsWith("\r\n", i)) {
        shown.append(text, copied, i).append("\\u").append(HexFormat.of().toHexDigits(c));
        copied = i + 1;
      }
    }
    return copied == 0 ? text : shown.append(text, copied, text.length()).toString();
  }

  /** C0, C1, Unicode's bidirectional controls, and its separators of lines and paragraphs. */
  private static boolean isControl(char c) {
    return Character.isISOControl(c)
        || c == 0x061C
        || c == 0x200E
        || c == 0x200F
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** Returns a text as one word of a POSIX shell. */
  public static String forShell(String text) {
    return text.matches("[\\w=,:./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
