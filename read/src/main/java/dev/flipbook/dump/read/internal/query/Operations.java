package dev.flipbook.dump.read.internal.query;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.UnitListing;
import java.util.ArrayList;
import java.util.List;

/**
 * The kinds of a text's instructions, in order. A kind is an opcode with its type or its callee, so
 * two texts that differ only in names, flags and order are no distance apart.
 */
record Operations(List<Long> kinds) {
  /** Stands for every label, since GCC's hold the block's count. */
  private static final long LABEL = 1;

  static Operations of(UnitListing text, Mask mask) {
    List<Long> kinds = new ArrayList<>();
    for (int line = 0; line < text.size(); line++) {
      if (text.operation(line) == 0) {
        continue;
      }
      long kind =
          text.isLabel(line)
              ? LABEL
              : text.text().sectionAt(line).syntax().kind(text, line, mask::apply);
      if (kind != 0) {
        kinds.add(kind);
      }
    }
    return new Operations(kinds);
  }

  /**
   * Returns the kinds of which the two texts have different numbers, each as often as they differ.
   */
  Multiset<Long> apartFrom(Operations other) {
    Multiset<Long> ours = HashMultiset.create(kinds);
    Multiset<Long> theirs = HashMultiset.create(other.kinds);
    return HashMultiset.create(
        Multisets.sum(Multisets.difference(ours, theirs), Multisets.difference(theirs, ours)));
  }
}
