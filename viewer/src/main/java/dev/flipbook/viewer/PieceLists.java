package dev.flipbook.viewer;

import java.util.Map;
import java.util.TreeMap;

/** A list of ids for some of the pieces, each stored as edits to that of an earlier piece. */
final class PieceLists {
  private final Versions versions = new Versions();
  private final TreeMap<Integer, Stored> byPiece = new TreeMap<>();

  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and boxes would fill the heap.
  private record Stored(int version, int[] ids) {}

  /** Takes the piece whose list is likely to be much the same, or -1. */
  void add(int piece, int base, int[] ids) {
    Stored old = byPiece.get(base);
    int version =
        old == null
            ? versions.add(-1, Versions.all(ids.length), i -> ids[i])
            : versions.add(old.version, Versions.edits(old.ids, ids), i -> ids[i]);
    byPiece.put(piece, new Stored(version, ids));
  }

  void share(int piece, int twin) {
    Stored same = byPiece.get(twin);
    if (same != null) {
      byPiece.put(piece, same);
    }
  }

  /** Returns the lists, and for each piece its list's number or -1, as a step from the last. */
  Map<String, byte[]> finish(String name) {
    Packed index = new Packed();
    for (int piece = 0, last = 0; !byPiece.isEmpty() && piece <= byPiece.lastKey(); piece++) {
      Stored own = byPiece.get(piece);
      int version = own == null ? -1 : own.version;
      index.signed(version - last);
      last = version;
    }
    return Map.of(name + "Lists", versions.numbers.finish(), name + "Index", index.finish());
  }
}
