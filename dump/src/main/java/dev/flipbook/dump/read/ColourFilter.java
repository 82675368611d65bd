package dev.flipbook.dump.read;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Drops a terminal's colour codes, and the other control sequences of ECMA-48. LLVM and MLIR spell
 * the escape character out in their IR, so none of it is lost.
 */
final class ColourFilter extends FilterOutputStream {
  private static final char ESCAPE = 0x1b;
  private static final int BUFFER = 1 << 16;

  private enum State {
    TEXT,
    ESCAPED,
    PARAMETERS
  }

  private State state = State.TEXT;

  ColourFilter(OutputStream out) {
    super(out);
  }

  static boolean isNeeded(Path file) throws IOException {
    byte[] bytes = new byte[BUFFER];
    try (InputStream in = Files.newInputStream(file)) {
      for (int count = in.read(bytes); count >= 0; count = in.read(bytes)) {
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
    byte[] kept = new byte[length];
    int count = 0;
    for (int i = offset; i < offset + length; i++) {
      if (isText(bytes[i])) {
        kept[count++] = bytes[i];
      }
    }
    out.write(kept, 0, count);
  }

  private boolean isText(byte next) {
    if (next == ESCAPE) {
      state = State.ESCAPED;
      return false;
    }
    // A line end is never part of a code, so a broken one can't swallow the next header.
    if (state == State.TEXT || next < ' ') {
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
