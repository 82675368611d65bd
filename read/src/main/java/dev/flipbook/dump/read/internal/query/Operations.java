package dev.flipbook.dump.read.internal.query;

import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.UnitListing;
import dev.flipbook.listing.syntax.GimpleSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The kinds of a text's instructions, in order. A kind is an opcode with its type or its callee, so
 * two texts that differ only in names, flags and order are no distance apart.
 */
record Operations(List<Long> kinds) {
  /** Stands for every label, since GCC's hold the block's count. */
  private static final long LABEL = 1;

  /** A statement of GIMPLE, as opposed to a declaration, a brace or a note for the debugger. */
  private static final Pattern STATEMENT =
      Pattern.compile(
          " ++(?!# DEBUG )(?:(?:return|goto|if|switch|resx|__asm__)\\b|[\\w.]++ \\((?!\\*)|.* =[ {])");

  /** In such a statement: a phi's arguments, a branch's odds, a value's name, or a number. */
  private static final Pattern OPERAND =
      Pattern.compile(
          "(?<== PHI ).*|(?<=;) \\[.*|(?<![\\w.])(?:[\\w.]*[_.]\\d++(?![\\w.])(?:\\(D\\))?|-?\\d[\\w.]*+)");

  static Operations of(UnitListing text, Mask mask) {
    List<Long> kinds = new ArrayList<>();
    for (int line = 0; line < text.size(); line++) {
      if (text.operation(line) == 0) {
        continue;
      }
      if (text.isLabel(line)) {
        kinds.add(LABEL);
      } else if (text.text().sectionAt(line).syntax() instanceof GimpleSyntax gimple) {
        // GIMPLE has no opcodes, so a kind is what is left of a statement without its operands.
        String written = mask.apply(Strings.nullToEmpty(gimple.steady(text.text().get(line))));
        if (STATEMENT.matcher(written).lookingAt()) {
          kinds.add((long) OPERAND.matcher(written.strip()).replaceAll("_").hashCode());
        }
      } else {
        kinds.add(text.operation(line));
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
