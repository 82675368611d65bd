package dev.flipbook.viewer;

import dev.flipbook.text.KeyDiff;
import dev.flipbook.text.LineDiff.Edit;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Lists of ids, each stored as its base and its edits: kept, dropped, inserted, and the ids. */
final class Versions {
  final Packed numbers = new Packed();
  private int count;
  private int lastId;

  /** Lists of which each is stored as edits to the one before it. */
  static final class Series {
    private final Versions versions = new Versions();
    private int last = -1;
    private int[] lastIds = {};

    /** Returns the version that holds these ids. */
    int add(int[] ids) {
      if (last < 0 || !Arrays.equals(lastIds, ids)) {
        List<Edit> edits = edits(lastIds, ids);
        // A list that keeps nothing starts a new chain, so that a log's functions load at once.
        boolean keeps =
            edits.size() != 1 || edits.get(0).newTo() - edits.get(0).newFrom() < ids.length;
        last =
            keeps
                ? versions.add(last, edits, i -> ids[i])
                : versions.add(-1, all(ids.length), i -> ids[i]);
        lastIds = ids;
      }
      return last;
    }

    byte[] finish() {
      return versions.numbers.finish();
    }
  }

  static List<Edit> edits(long[] old, long[] now) {
    return KeyDiff.gaps(KeyDiff.match(old, now), now.length);
  }

  static List<Edit> edits(int[] old, int[] now) {
    return edits(
        Arrays.stream(old).asLongStream().toArray(), Arrays.stream(now).asLongStream().toArray());
  }

  static List<Edit> all(int size) {
    return List.of(new Edit(0, 0, 0, size));
  }

  int add(int base, List<Edit> edits, IntUnaryOperator idAt) {
    numbers.number(base < 0 ? 0 : count - base);
    numbers.number(edits.size());
    int position = 0;
    for (Edit edit : edits) {
      numbers.number(edit.from() - position);
      numbers.number(edit.to() - edit.from());
      numbers.number(edit.newTo() - edit.newFrom());
      for (int i = edit.newFrom(); i < edit.newTo(); i++) {
        int step = idAt.applyAsInt(i) - lastId;
        numbers.signed(step);
        lastId += step;
      }
      position = edit.to();
    }
    return count++;
  }
}
