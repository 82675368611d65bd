package dev.flipbook.frontend;

/** A rough and quick reading of Java's tokens, for what must be known before the parser starts. */
final class Tokens {
  // What the parser keeps, as measured on OpenJDK 17. Each blank is a token to it.
  private static final int TOKEN_BYTES = 400;
  private static final int BLANK_BYTES = 230;
  private static final int CHARACTER_BYTES = 4;

  /** Its buffer holds the longest token, with the line and the column of each character. */
  private static final int BUFFERED_BYTES = 20;

  private Tokens() {}

  /** Returns about how much heap it takes to parse this text. */
  static long heapBytes(String text) {
    long bytes = (long) CHARACTER_BYTES * text.length();
    int longest = 0;
    for (int start = 0, end; start < text.length(); start = end) {
      end = end(text, start);
      bytes += text.charAt(start) <= ' ' ? BLANK_BYTES : TOKEN_BYTES;
      longest = Math.max(longest, end - start);
    }
    return bytes + (long) BUFFERED_BYTES * longest;
  }

  static boolean isComment(String text, int start) {
    return text.startsWith("//", start) || text.startsWith("/*", start);
  }

  /** Steps over a comment or a quoted literal, a word, or else over one character. */
  static int end(String text, int start) {
    char first = text.charAt(start);
    if (first == '"' || first == '\'') {
      String quote = text.startsWith("\"\"\"", start) ? "\"\"\"" : String.valueOf(first);
      int end = start + quote.length();
      while (end < text.length() && !text.startsWith(quote, end)) {
        end += text.charAt(end) == '\\' ? 2 : 1;
      }
      return end + quote.length();
    }
    if (isComment(text, start)) {
      boolean line = text.charAt(start + 1) == '/';
      int end = start + 2;
      while (end < text.length()
          && (line
              ? text.charAt(end) != '\n' && text.charAt(end) != '\r'
              : !text.startsWith("*/", end))) {
        end++;
      }
      return line ? end : end + 2;
    }
    int end = start + 1;
    while (Character.isJavaIdentifierPart(first)
        && end < text.length()
        && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    return end;
  }
}
