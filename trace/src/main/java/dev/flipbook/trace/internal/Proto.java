package dev.flipbook.trace.internal;

import java.util.Arrays;

/** The wire format of protocol buffers, as far as a trace needs it. */
final class Proto {
  private static final int VARINT = 0;
  private static final int FIXED64 = 1;
  private static final int DELIMITED = 2;

  final Bytes out;

  Proto(Bytes out) {
    this.out = out;
  }

  Proto number(int field, long value) {
    varint(field << 3 | VARINT);
    varint(value);
    return this;
  }

  Proto fixed64(int field, long value) {
    varint(field << 3 | FIXED64);
    for (int shift = 0; shift < 64; shift += 8) {
      out.put((int) (value >>> shift));
    }
    return this;
  }

  Proto text(int field, String value) {
    int start = begin(field);
    out.put(value);
    return end(start);
  }

  /** Adds fields that were encoded earlier. */
  Proto fields(byte[] encoded) {
    out.put(encoded);
    return this;
  }

  /** Begins a nested message, and returns what {@link #end} needs. */
  int begin(int field) {
    varint(field << 3 | DELIMITED);
    out.put(0);
    return out.size;
  }

  Proto end(int start) {
    int length = out.size - start;
    if (length < 0x80) {
      out.array[start - 1] = (byte) length;
      return this;
    }
    byte[] body = Arrays.copyOfRange(out.array, start, out.size);
    out.size = start - 1;
    varint(length);
    return fields(body);
  }

  private void varint(long value) {
    out.reserve(10);
    byte[] array = out.array;
    int at = out.size;
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      array[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    array[at++] = (byte) rest;
    out.size = at;
  }
}
