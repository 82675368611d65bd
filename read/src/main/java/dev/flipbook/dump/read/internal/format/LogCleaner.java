package dev.flipbook.dump.read.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.listing.Words;
import dev.flipbook.text.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Undoes what a terminal, a CI service or a web page did to a log: it drops colour codes and the
 * other control sequences of ECMA-48, drops the time in front of each line, and makes a lone CR a
 * line feed and a no-break space a space. LLVM and MLIR spell such characters out in their IR, so
 * none of it is lost.
 */
final class LogCleaner {
  private static final char ESCAPE = 0x1b;
  private static final int BUFFER = 1 << 16;

  /** A line end is never part of a code, so a broken one can't swallow the next header. */
  private static final Pattern CODE = Pattern.compile("\\e(?:\\[[ -?]*[@-~]?|[ -/]*[0-~]?)");

  /** ISO 8601 as GitHub Actions, Docker and Jenkins write it, or a time of day in brackets. */
  private static final Pattern TIME =
      Pattern.compile(
          "(?md)^\uFEFF?(?:\\[?\\d{4}-\\d\\d-\\d\\d[T ]|\\[)\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d:?\\d\\d)?]?(?: |$)");

  private static final Pattern LONE_RETURN = Pattern.compile("\r[^\n]");

  private LogCleaner() {}

  /** Looks for colour codes anywhere, and for the rest at the top, since it comes throughout. */
  static boolean isClean(String top, InputStream rest) throws IOException {
    boolean clean = hasLineFeeds(top) && clean(top).equals(withLineFeeds(top));
    byte[] bytes = new byte[BUFFER];
    for (int count = 0; clean && count >= 0; count = rest.read(bytes)) {
      clean = Words.indexOf(ESCAPE, bytes, 0, count) == count;
    }
    return clean;
  }

  static boolean hasLineFeeds(String text) {
    return !LONE_RETURN.matcher(text).find();
  }

  private static String withLineFeeds(String lines) {
    return lines.replace("\r\n", "\n").replace('\r', '\n');
  }

  static String withoutColours(String lines) {
    return withLineFeeds(lines.indexOf(ESCAPE) < 0 ? lines : CODE.matcher(lines).replaceAll(""));
  }

  static String clean(String lines) {
    return TIME.matcher(withoutColours(lines).replace('\u00a0', ' ')).replaceAll("");
  }

  /** Writes a text as UTF-8, and passes it through a cleaner in batches of whole lines. */
  static void copy(Reader text, UnaryOperator<String> cleaner, OutputStream out)
      throws IOException {
    char[] chars = new char[BUFFER];
    StringBuilder held = new StringBuilder();
    for (int count = text.read(chars); count >= 0; count = text.read(chars)) {
      String batch = new String(chars, 0, count);
      int whole = Math.max(batch.lastIndexOf('\n'), batch.lastIndexOf('\r', count - 2)) + 1;
      if (whole > 0 || held.length() > Limits.FILE_BYTES) {
        out.write(cleaner.apply(held + batch.substring(0, whole)).getBytes(UTF_8));
        held.setLength(0);
      }
      held.append(batch, whole, count);
    }
    out.write(cleaner.apply(held.toString()).getBytes(UTF_8));
  }
}
