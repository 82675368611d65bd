package dev.flipbook.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Limits;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A cursor over the lines of a source. It decodes nothing, which is what makes indexing quick. */
public final class LineCursor {
  private final Source source;
  private byte[] bytes = new byte[1 << 15];
  private int filled;

  /** The position in the source of {@code bytes[0]}. */
  private long base;

  private int from;
  private int to;
  private int next;
  private long number;

  public LineCursor(Source source) {
    this.source = source;
  }

  /** Moves to the next line. Returns false at the end. */
  public boolean advance() {
    from = next;
    int end = Words.indexOf('\n', bytes, from, filled);
    while (end == filled) {
      int scanned = end - from;
      boolean more = refill();
      end = Words.indexOf('\n', bytes, scanned, filled);
      if (!more) {
        break;
      }
    }
    next = Math.min(end + 1, filled);
    to = end > from && bytes[end - 1] == '\r' ? end - 1 : end;
    number++;
    return next > from;
  }

  private boolean refill() {
    System.arraycopy(bytes, from, bytes, 0, filled - from);
    base += from;
    filled -= from;
    from = 0;
    if (filled == bytes.length) {
      if (filled >= Limits.FILE_BYTES) {
        throw new InputException(
            source.origin()
                + ": line "
                + (number + 1)
                + " is longer than the limit of "
                + (Limits.FILE_BYTES >> 20)
                + " MB");
      }
      bytes = Arrays.copyOf(bytes, 2 * filled);
    }
    ByteBuffer room = ByteBuffer.wrap(bytes, filled, bytes.length - filled);
    source.read(base + filled, room);
    boolean more = room.position() > filled;
    filled = room.position();
    return more;
  }

  /** Makes the line start this many bytes later. */
  public void skip(int count) {
    from += count;
  }

  public long number() {
    return number;
  }

  public long start() {
    return base + from;
  }

  /** Returns where the next line starts. */
  public long end() {
    return base + next;
  }

  public int length() {
    return to - from;
  }

  public boolean isTerminated() {
    return next > from && bytes[next - 1] == '\n';
  }

  /** Returns the byte at an index, or 0 outside the line. */
  public int at(int index) {
    return index >= 0 && index < length() ? bytes[from + index] & 0xff : 0;
  }

  /** Returns the last byte that is not a space. */
  public int last() {
    int index = length() - 1;
    while (at(index) == ' ') {
      index--;
    }
    return at(index);
  }

  public int indent() {
    int spaces = 0;
    while (at(spaces) == ' ') {
      spaces++;
    }
    return spaces;
  }

  /** Returns the index of an ASCII character, from an index on, or -1. */
  public int indexOf(char ascii, int start) {
    int found = Words.indexOf(ascii, bytes, from + start, to);
    return found < to ? found - from : -1;
  }

  public boolean startsWith(String latin1) {
    return has(0, latin1);
  }

  public boolean has(int index, String latin1) {
    if (index < 0 || index + latin1.length() > length()) {
      return false;
    }
    for (int i = 0; i < latin1.length(); i++) {
      if ((bytes[from + index + i] & 0xff) != latin1.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns a hash with this line mixed in, less some indentation. */
  public long addTo(long hash, int dedent, boolean withLineEnd) {
    long content =
        Words.hash(hash, bytes, dedent == 0 ? from : from + Math.min(dedent, indent()), to);
    boolean plainEnd = next == to + 1 && bytes[to] == '\n';
    return withLineEnd && !plainEnd ? Words.hash(content, bytes, to, next) : content;
  }

  @Override
  public String toString() {
    return new String(bytes, from, length(), UTF_8);
  }
}
