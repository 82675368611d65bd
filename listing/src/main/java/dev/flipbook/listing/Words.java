package dev.flipbook.listing;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches and hashes bytes eight at a time. These loops see every byte of a log. */
public final class Words {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101_0101_0101_0101L;
  private static final long ODD = 0x9E37_79B9_7F4A_7C15L;

  private Words() {}

  /** Returns the index of the first such ASCII character, or {@code to} if there is none. */
  public static int indexOf(char wanted, byte[] bytes, int from, int to) {
    int i = from;
    for (; i + Long.BYTES <= to; i += Long.BYTES) {
      long word = (long) LONGS.get(bytes, i) ^ (ONES * wanted);
      long zeros = (word - ONES) & ~word & (ONES << 7);
      if (zeros != 0) {
        return i + (Long.numberOfTrailingZeros(zeros) >>> 3);
      }
    }
    while (i < to && bytes[i] != wanted) {
      i++;
    }
    return i;
  }

  /** Returns a hash with these bytes, and their count, mixed in. */
  static long hash(long start, byte[] bytes, int from, int to) {
    long hash = start;
    int i = from;
    for (; i + Long.BYTES <= to; i += Long.BYTES) {
      hash = mix(hash, (long) LONGS.get(bytes, i));
    }
    long rest = 0;
    for (; i < to; i++) {
      rest = rest << 8 | (bytes[i] & 0xff);
    }
    return mix(mix(hash, rest), to - from + 1);
  }

  /** Returns a hash with these characters mixed in, however a text is cut into calls. */
  public static long hash(long start, String text, int from, int to) {
    long hash = start;
    for (int i = from; i < to; i++) {
      hash = Long.rotateLeft((hash ^ text.charAt(i)) * ODD, 23);
    }
    return hash;
  }

  /** One-to-one in each argument, so that one differing word always gives another hash. */
  public static long mix(long hash, long word) {
    long product = (hash ^ word) * ODD;
    product = (product ^ (product >>> 32)) * ODD;
    return product ^ (product >>> 29);
  }
}
