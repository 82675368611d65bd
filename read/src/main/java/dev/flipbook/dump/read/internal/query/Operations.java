package dev.flipbook.dump.read.internal.query;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.flipbook.listing.UnitListing;

/**
 * How many instructions of each kind a text has. A kind is an opcode with its type or its callee,
 * so two texts that differ only in names, flags and order are no distance apart.
 */
final class Operations {
  /** Stands for every label, since GCC's hold the block's count. */
  private static final long LABEL = 1;

  private final Multiset<Long> kinds = HashMultiset.create();

  Operations(UnitListing text) {
    for (int line = 0; line < text.size(); line++) {
      if (text.operation(line) != 0) {
        kinds.add(text.isLabel(line) ? LABEL : text.operation(line));
      }
    }
  }

  /**
   * Returns the kinds of which the two texts have different numbers, each as often as they differ.
   */
  Multiset<Long> apartFrom(Operations other) {
    return HashMultiset.create(
        Multisets.sum(
            Multisets.difference(kinds, other.kinds), Multisets.difference(other.kinds, kinds)));
  }
}
