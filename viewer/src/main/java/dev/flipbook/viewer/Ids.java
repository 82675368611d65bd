package dev.flipbook.viewer;

import dev.flipbook.listing.LongIntMap;

/** Numbers hashes from 0, in the order in which they are first seen. */
final class Ids {
  private final LongIntMap ids = new LongIntMap(0);
  private int count;

  int of(long hash) {
    int id = ids.get(hash);
    if (id < 0) {
      id = count++;
      ids.put(hash, id);
    }
    return id;
  }

  int count() {
    return count;
  }
}
