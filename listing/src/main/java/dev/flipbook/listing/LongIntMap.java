package dev.flipbook.listing;

/**
 * A map without boxes: a log has millions of names, and {@code HashMap} would take most of the
 * time.
 */
public final class LongIntMap {
  private long[] keys;

  /** Each value plus one, so that 0 marks a free slot. */
  private int[] values;

  private int size;

  public LongIntMap(int expected) {
    keys = new long[Integer.highestOneBit(expected + 4) * 4];
    values = new int[keys.length];
  }

  /** Returns the value, or -1 if there is none. */
  public int get(long key) {
    return values[slot(key)] - 1;
  }

  /** Sets a value, which must not be negative. */
  public void put(long key, int value) {
    int slot = slot(key);
    size += values[slot] == 0 ? 1 : 0;
    keys[slot] = key;
    values[slot] = value + 1;
    if (2 * size > keys.length) {
      long[] oldKeys = keys;
      int[] oldValues = values;
      keys = new long[2 * oldKeys.length];
      values = new int[keys.length];
      size = 0;
      for (int i = 0; i < oldKeys.length; i++) {
        if (oldValues[i] != 0) {
          put(oldKeys[i], oldValues[i] - 1);
        }
      }
    }
  }

  private int slot(long key) {
    int slot = (int) ((key * 0x9E37_79B9_7F4A_7C15L) >>> 33) & (keys.length - 1);
    while (values[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }
}
