package dev.flipbook.dump.read;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Undoes what a terminal, a CI service or a web page did to a log: it drops colour codes and the
 * other control sequences of ECMA-48, drops the time in front of each line, and makes a lone CR a
 * line feed and a no-break space a space. LLVM and MLIR spell such characters out in their IR, so
 * none of it is lost.
 */
final class LogCleaner extends FilterOutputStream {
  private static final char ESCAPE = 0x1b;
  private static final int BUFFER = 1 << 16;

  /** ISO 8601 as GitHub Actions, Docker and Jenkins write it, or a time of day in brackets. */
  private static final Pattern TIME =
      Pattern.compile(
          "(?:\u00ef\u00bb\u00bf)?(?:\\[?\\d{4}-\\d\\d-\\d\\d[T ]|\\[)\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d:?\\d\\d)?]?(?: |$)");

  private static final int LONGEST_TIME = 48;

  private enum State {
    TEXT,
    ESCAPED,
    PARAMETERS
  }

  private State state = State.TEXT;
  private boolean afterReturn;

  /** Whether the first byte of what may be a no-break space is held back. */
  private boolean halfSpace;

  /** The start of the current line, which is held back until it shows whether it is a time. */
  private final StringBuilder start = new StringBuilder();

  private final Matcher time = TIME.matcher("");
  private boolean atStart = true;
  private byte[] kept = {};
  private int count;

  LogCleaner(OutputStream out) {
    super(new BufferedOutputStream(out, BUFFER));
  }

  /** Looks for colour codes anywhere, and for the rest at the top, since it comes throughout. */
  static boolean isNeeded(Path file) throws IOException {
    byte[] bytes = new byte[BUFFER];
    try (InputStream in = Files.newInputStream(file)) {
      int count = in.readNBytes(bytes, 0, BUFFER);
      String top = new String(bytes, 0, count, StandardCharsets.ISO_8859_1);
      if (Pattern.compile("\r[^\n]|\u00c2\u00a0").matcher(top).find()
          || top.lines().anyMatch(line -> TIME.matcher(line).lookingAt())) {
        return true;
      }
      for (; count >= 0; count = in.read(bytes)) {
        if (Words.indexOf(ESCAPE, bytes, 0, count) < count) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    kept = new byte[length + LONGEST_TIME + 1];
    count = 0;
    for (int i = offset; i < offset + length; i++) {
      int next = bytes[i] & 0xff;
      if (halfSpace) {
        halfSpace = false;
        take(next == 0xa0 ? ' ' : 0xc2);
        if (next == 0xa0) {
          continue;
        }
      }
      if (next == 0xc2) {
        halfSpace = true;
      } else {
        take(next);
      }
    }
    out.write(kept, 0, count);
  }

  private void take(int next) {
    boolean endsCrLf = afterReturn && next == '\n';
    afterReturn = next == '\r';
    if (!isText(next) || endsCrLf) {
      return;
    }
    boolean endsLine = next == '\n' || next == '\r';
    if (atStart) {
      boolean mayBeTime =
          start.length() > 0 || next == '[' || next == 0xef || (next >= '0' && next <= '9');
      if (mayBeTime && !endsLine && start.length() < LONGEST_TIME) {
        start.append((char) next);
        return;
      }
      release();
    }
    kept[count++] = (byte) (endsLine ? '\n' : next);
    atStart = endsLine;
  }

  /** Writes what is held back. The stream beneath stays open. */
  void finish() throws IOException {
    kept = new byte[LONGEST_TIME];
    count = 0;
    release();
    out.write(kept, 0, count);
    out.flush();
  }

  private void release() {
    int skipped = start.length() > 0 && time.reset(start).lookingAt() ? time.end() : 0;
    for (int i = skipped; i < start.length(); i++) {
      kept[count++] = (byte) start.charAt(i);
    }
    start.setLength(0);
  }

  private boolean isText(int next) {
    if (next == ESCAPE) {
      state = State.ESCAPED;
      return false;
    }
    // A line end is never part of a code, so a broken one can't swallow the next header.
    if (state == State.TEXT || next < ' ' || next > '~') {
      state = State.TEXT;
      return true;
    }
    if (state == State.ESCAPED && next == '[') {
      state = State.PARAMETERS;
    } else if (next >= (state == State.ESCAPED ? '0' : '@')) {
      state = State.TEXT;
    }
    return false;
  }
}
