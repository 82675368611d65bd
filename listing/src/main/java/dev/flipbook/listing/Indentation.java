package dev.flipbook.listing;

import dev.flipbook.text.KeyDiff;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** Sees to it that overlooking indentation does not hide that a statement left its loop. */
final class Indentation {
  /** For each line, the nearest above it that is indented less, or -1. */
  private final int[] parents;

  /** The lines that lie inside braces, which show the nesting by themselves. */
  private final BitSet braced = new BitSet();

  private record Open(int line, int indent, boolean brace) {}

  private Indentation(List<String> lines) {
    parents = KeyDiff.none(lines.size());
    Deque<Open> open = new ArrayDeque<>();
    for (int i = 0; i < parents.length; i++) {
      String line = lines.get(i);
      int indent = Syntax.indentOf(line);
      if (indent < line.length()) {
        while (!open.isEmpty() && open.getFirst().indent >= indent) {
          open.pop();
        }
        if (!open.isEmpty()) {
          parents[i] = open.getFirst().line;
          braced.set(i, open.getFirst().brace);
        }
        open.push(new Open(i, indent, line.stripTrailing().endsWith("{")));
      }
    }
  }

  /**
   * Parts the partners that lie under different lines. If one of those was removed or added, that
   * is the change, and the lines below it are left alone.
   */
  static void dropRenested(List<String> before, List<String> after, int[] partners) {
    Indentation old = new Indentation(before);
    Indentation now = new Indentation(after);
    int[] found = partners.clone();
    BitSet kept = new BitSet();
    Arrays.stream(found).filter(line -> line >= 0).forEach(kept::set);
    for (int line = 0; line < found.length; line++) {
      if (found[line] >= 0 && !(old.braced.get(line) && now.braced.get(found[line]))) {
        int from = old.parents[line];
        int to = now.parents[found[line]];
        boolean bothRemain = (from < 0 || found[from] >= 0) && (to < 0 || kept.get(to));
        if (bothRemain && (from < 0 ? -1 : found[from]) != to) {
          partners[line] = -1;
        }
      }
    }
  }
}
