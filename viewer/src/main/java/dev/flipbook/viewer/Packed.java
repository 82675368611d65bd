package dev.flipbook.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.GZIPOutputStream;

/** Text or variable-length numbers, gzipped as they come. */
final class Packed {
  private static final int BATCH = 1 << 16;

  private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
  private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
  private final GZIPOutputStream gzip;

  Packed() {
    try {
      gzip = new GZIPOutputStream(packed, BATCH);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void line(String text) {
    batch.writeBytes(text.getBytes(UTF_8));
    batch.write('\n');
    drain(false);
  }

  void number(int value) {
    int rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      batch.write(rest | 0x80);
    }
    batch.write(rest);
    drain(false);
  }

  void signed(int value) {
    number(withSignLowest(value));
  }

  static int withSignLowest(int value) {
    return (value << 1) ^ (value >> 31);
  }

  byte[] finish() {
    drain(true);
    return packed.toByteArray();
  }

  private void drain(boolean last) {
    try {
      if (last || batch.size() >= BATCH) {
        batch.writeTo(gzip);
        batch.reset();
      }
      if (last) {
        gzip.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
