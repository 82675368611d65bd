package dev.flipbook.listing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Pairs blocks by what is known of their lines. A block is its contents and its edges, and contents
 * weigh more: a jump to an empty block that a pass deleted now goes to the block behind it.
 */
final class BlockPairing {
  private static final int JUMPED_TO = 3;
  private static final int SAME_FIRST_LINE = 2;
  private static final int MOST_OF_THE_LINES = 3;
  private static final int MOST_FOR_CONTENTS = 3;

  /** The evidence that the blocks on two lines are one. */
  private static final class Evidence {
    final int label;
    final int newLabel;
    int lines;
    boolean sameFirstLine;
    boolean jumpedTo;
    boolean holdsMost;

    Evidence(int label, int newLabel) {
      this.label = label;
      this.newLabel = newLabel;
    }

    int weight() {
      return Math.min(lines, MOST_FOR_CONTENTS)
          + (sameFirstLine ? SAME_FIRST_LINE : 0)
          + (holdsMost ? MOST_OF_THE_LINES : 0)
          + (jumpedTo ? JUMPED_TO : 0);
    }
  }

  private final Pairs pairs;
  private final Map<Long, Evidence> found = new LinkedHashMap<>();

  private BlockPairing(Pairs pairs) {
    this.pairs = pairs;
  }

  static void run(Pairs pairs, Likeness likeness) {
    new BlockPairing(pairs).run(likeness.old.blockStart, likeness.now.blockStart);
  }

  private void run(int[] blockStart, int[] newBlockStart) {
    int[] survivors = new int[blockStart.length];
    BitSet firstNew = new BitSet();
    for (int line = 0, block = -1; line < newBlockStart.length; line++) {
      if (pairs.oldLine(line) >= 0 && newBlockStart[line] != line && newBlockStart[line] != block) {
        block = newBlockStart[line];
        firstNew.set(line);
      }
    }
    for (int line = 0, block = -1; line < blockStart.length; line++) {
      int newLine = pairs.newLine(line);
      if (newLine >= 0 && blockStart[line] != line) {
        Evidence contents = evidence(blockStart[line], newBlockStart[newLine]);
        contents.lines++;
        survivors[blockStart[line]]++;
        contents.sameFirstLine |= block != blockStart[line] && firstNew.get(newLine);
        block = blockStart[line];
        noteJumps(line, newLine);
      }
    }
    List<Evidence> all = new ArrayList<>(found.values());
    all.forEach(each -> each.holdsMost = each.lines > 1 && 2 * each.lines > survivors[each.label]);
    all.sort(Comparator.comparingInt(each -> -each.weight()));
    for (Evidence each : all) {
      if (each.weight() >= JUMPED_TO) {
        pairs.pair(each.label, each.newLabel);
      }
    }
  }

  private void noteJumps(int line, int newLine) {
    UnitListing old = pairs.old;
    UnitListing now = pairs.now;
    if (old.mentionCount(line) == now.mentionCount(newLine)) {
      int shift = now.firstMention(newLine) - old.firstMention(line);
      for (int at = old.firstMention(line); at < old.firstMention(line + 1); at++) {
        if (old.isJump(at) && now.isJump(at + shift)) {
          evidence(old.definition(old.nameAt(at)), now.definition(now.nameAt(at + shift)))
                  .jumpedTo =
              true;
        }
      }
    }
  }

  /** Returns a record that is kept only if both are labels that have no partner. */
  private Evidence evidence(int label, int newLabel) {
    boolean open =
        label >= 0
            && newLabel >= 0
            && pairs.isFreeOld(label)
            && pairs.isFreeNew(newLabel)
            && pairs.old.isLabel(label)
            && pairs.now.isLabel(newLabel)
            && pairs.old.operation(label) == pairs.now.operation(newLabel);
    return open
        ? found.computeIfAbsent((long) label << 32 | newLabel, key -> new Evidence(label, newLabel))
        : new Evidence(label, newLabel);
  }
}
