package dev.flipbook.trace.internal;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing buffer that writes numbers without making strings. */
class Bytes {
  private static final byte[] PAIRS = new byte[200];

  static {
    for (int i = 0; i < 100; i++) {
      PAIRS[2 * i] = (byte) ('0' + i / 10);
      PAIRS[2 * i + 1] = (byte) ('0' + i % 10);
    }
  }

  byte[] array = new byte[128];
  int size;

  final Bytes put(int oneByte) {
    reserve(1);
    array[size++] = (byte) oneByte;
    return this;
  }

  final Bytes put(byte[] bytes) {
    reserve(bytes.length);
    System.arraycopy(bytes, 0, array, size, bytes.length);
    size += bytes.length;
    return this;
  }

  final Bytes put(String text) {
    return put(of(text));
  }

  final Bytes decimal(long value) {
    if (value < 0) {
      return put(Long.toString(value));
    }
    reserve(20);
    if (value < 100_000_000) {
      int digits = 1;
      for (int bound = 10; value >= bound; bound *= 10) {
        digits++;
      }
      return digits((int) value, digits);
    }
    long high = value / 100_000_000;
    return decimal(high).digits((int) (value - high * 100_000_000), 8);
  }

  /** Writes nanoseconds as microseconds, exactly. */
  final Bytes micros(long nanos) {
    if (nanos < 0) {
      put('-');
    }
    long whole = Math.abs(nanos / 1000);
    return decimal(whole).put('.').digits((int) Math.abs(nanos % 1000), 3);
  }

  private Bytes digits(int value, int count) {
    reserve(count);
    byte[] out = array;
    int at = size + count;
    int rest = value;
    for (int left = count; left > 1; left -= 2) {
      int pair = 2 * (rest % 100);
      rest /= 100;
      out[--at] = PAIRS[pair + 1];
      out[--at] = PAIRS[pair];
    }
    if (at > size) {
      out[size] = (byte) ('0' + rest);
    }
    size += count;
    return this;
  }

  final void reserve(int more) {
    if (size + more > array.length) {
      array = Arrays.copyOf(array, Math.max(size + more, array.length * 2));
    }
  }

  final byte[] toArray() {
    return Arrays.copyOf(array, size);
  }

  static byte[] of(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
