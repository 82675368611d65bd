package dev.flipbook.dump.read;

import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * A 64-bit check of a section, made of two CRCs that the processor computes. Lines are gathered
 * first, because a CRC is quick only on long runs of bytes.
 */
final class ContentHash {
  private final CRC32 low = new CRC32();
  private final CRC32C high = new CRC32C();
  private final byte[] gathered = new byte[1024];
  private int filled;

  void add(byte[] bytes, int from, int length) {
    if (length > gathered.length - filled) {
      flush();
    }
    if (length > gathered.length) {
      low.update(bytes, from, length);
      high.update(bytes, from, length);
    } else {
      System.arraycopy(bytes, from, gathered, filled, length);
      filled += length;
    }
  }

  /** Returns the hash, and starts a new one. */
  long take() {
    flush();
    long hash = high.getValue() << 32 | low.getValue();
    low.reset();
    high.reset();
    return hash;
  }

  private void flush() {
    low.update(gathered, 0, filled);
    high.update(gathered, 0, filled);
    filled = 0;
  }
}
