package dev.flipbook.listing;

import dev.flipbook.text.KeyDiff;
import dev.flipbook.text.LineDiff.Edit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which line after a step is which before it, from the best evidence to the worst:
 *
 * <ol>
 *   <li>identities that the compiler printed, and names that it keeps
 *   <li>lines that compute what no other line in either text does
 *   <li>the order of the lines between those, and their {@link Likeness}
 *   <li>likeness alone, for lines that moved
 * </ol>
 *
 * Two lines are paired only if they have the same operation, or define a name that is kept.
 */
final class LinePairing {
  /** A stretch with more candidate pairs than this is cut up first, which keeps the time linear. */
  private static final int MOST_CELLS = 1 << 16;

  /** Of the lines of one operation, how many on each side of a line are tried as its partner. */
  private static final int MOST_CANDIDATES = 24;

  /** By how much a rival may score less than a partner, and still make that a guess. */
  private static final int DOUBT = 1;

  // The least likeness of a pair in one block, and of a line that moved.
  private static final int IN_BLOCK = 15;
  private static final int MOVED = 20;
  private static final int MOVED_LAST = 10;

  private final Pairs pairs;
  private final UnitListing old;
  private final UnitListing now;
  private final Likeness likeness;

  /** The old lines that were paired by their likeness, for want of better evidence. */
  private final BitSet scored = new BitSet();

  LinePairing(Pairs pairs) {
    this.pairs = pairs;
    this.old = pairs.old;
    this.now = pairs.now;
    this.likeness = new Likeness(pairs);
  }

  /**
   * Pairs the lines, and returns the old ones whose fate is a guess, each with its rival.
   *
   * @param draft an earlier pairing, of which only the blocks are trusted
   */
  Map<Integer, Integer> run(@Nullable Pairs draft) {
    pairUnique(this::identityOld, this::identityNew);
    pairs.bySpelling(
        (name, twin) -> old.naming(name) == Syntax.Naming.KEPT && pairDefinitions(name, twin));
    if (draft != null) {
      pairWithinBlocks(draft);
    }
    pairUnique(
        line -> isOpenOld(line) ? likeness.old.valueNumbers[line] : 0,
        line -> isOpenNew(line) ? likeness.now.valueNumbers[line] : 0);
    pairFirstLines();
    pairInOrder(Likeness.STRONG, false);
    BlockPairing.run(pairs, likeness);
    pairMoved(MOVED);
    pairInOrder(Likeness.STRONG, false);
    BlockPairing.run(pairs, likeness);
    pairMoved(MOVED_LAST);
    pairInOrder(Likeness.WEAK, true);
    BlockPairing.run(pairs, likeness);
    // What is left has no twin of its own operation, so a name that may be kept is the best sign.
    pairs.bySpelling(
        (name, twin) ->
            old.naming(name) != Syntax.Naming.RENUMBERED && pairDefinitions(name, twin));
    return guesses();
  }

  private long identityOld(int line) {
    return old.identity(line) == 0 ? 0 : Words.mix(old.identity(line), old.operation(line));
  }

  /** A compiler may give a new instruction the address of one that it has freed. */
  private long identityNew(int line) {
    return now.identity(line) == 0 ? 0 : Words.mix(now.identity(line), now.operation(line));
  }

  /** Returns whether a line is free, and no identity says that it is gone. */
  private boolean isOpenOld(int line) {
    return pairs.isFreeOld(line) && (old.identity(line) == 0 || !now.hasIdentities());
  }

  private boolean isOpenNew(int line) {
    return pairs.isFreeNew(line) && (now.identity(line) == 0 || !old.hasIdentities());
  }

  private boolean pairDefinitions(int name, int newName) {
    int line = old.definition(name);
    int newLine = now.definition(newName);
    if (line < 0 || newLine < 0) {
      return false;
    }
    if (old.isRedefined(name) || now.isRedefined(newName)) {
      return pairs.bind(name, newName);
    }
    boolean open = isOpenOld(line) && isOpenNew(newLine);
    return (open || pairs.newLine(line) == newLine)
        && pairs.bind(name, newName)
        && pairs.pair(line, newLine);
  }

  /** A unit's signature is the same one, whatever it says. */
  private void pairFirstLines() {
    int line = firstLabel(old);
    int newLine = firstLabel(now);
    if (line >= 0 && newLine >= 0 && old.operation(line) == now.operation(newLine)) {
      pairs.pair(line, newLine);
    }
  }

  private static int firstLabel(UnitListing text) {
    return IntStream.range(0, Math.min(2, text.size()))
        .filter(text::isLabel)
        .findFirst()
        .orElse(-1);
  }

  /** Pairs the lines whose key, which is not 0, occurs once in each text. */
  private void pairUnique(IntToLongFunction oldKey, IntToLongFunction newKey) {
    LongIntMap before = places(old.size(), oldKey);
    LongIntMap after = places(now.size(), newKey);
    for (int line = 0; line < old.size(); line++) {
      long key = oldKey.applyAsLong(line);
      int newLine = key == 0 || before.get(key) != line ? -1 : after.get(key);
      if (newLine >= 0 && newLine < now.size()) {
        pairs.pair(line, newLine);
      }
    }
  }

  /** Returns the line of each key, or the size for a key that repeats. */
  private static LongIntMap places(int size, IntToLongFunction keys) {
    LongIntMap places = new LongIntMap(0);
    for (int line = 0; line < size; line++) {
      long key = keys.applyAsLong(line);
      if (key != 0) {
        places.put(key, places.get(key) < 0 ? line : size);
      }
    }
    return places;
  }

  /**
   * Returns whether a line was paired out of its block, though one like it is left over in there.
   * That happens when a pass copies a loop, and the copy looks more like the loop as it was.
   */
  boolean hasStrays() {
    Set<Long> leftOver = new HashSet<>();
    for (int line = 0; line < now.size(); line++) {
      if (isOpenNew(line)) {
        leftOver.add(now.operation(line) + likeness.now.blockStart[line]);
      }
    }
    for (int line = 0; line < old.size() && !leftOver.isEmpty(); line++) {
      int home = pairs.newLine(likeness.old.blockStart[line]);
      int newLine = pairs.newLine(line);
      if (home >= 0
          && newLine >= 0
          && likeness.now.blockStart[newLine] != home
          && leftOver.contains(old.operation(line) + home)) {
        return true;
      }
    }
    return false;
  }

  private void pairWithinBlocks(Pairs draft) {
    int[] labels =
        IntStream.range(0, old.size())
            .filter(line -> old.isLabel(line) && keptALine(draft, line))
            .toArray();
    Arrays.stream(labels).forEach(label -> pairs.pair(label, draft.newLine(label)));
    for (int label : labels) {
      align(
          linesOf(old, label).filter(this::isOpenOld).toArray(),
          linesOf(now, draft.newLine(label)).filter(this::isOpenNew).toArray(),
          IN_BLOCK);
    }
  }

  /** A block that was paired only by a jump to it may have been misled by a stray jump. */
  private boolean keptALine(Pairs draft, int label) {
    return linesOf(old, label)
        .map(draft::newLine)
        .anyMatch(line -> line >= 0 && likeness.now.blockStart[line] == draft.newLine(label));
  }

  private static IntStream linesOf(UnitListing text, int label) {
    return IntStream.iterate(
        label + 1, line -> line < text.size() && !text.isLabel(line), line -> line + 1);
  }

  // Lines that kept their order.

  private void pairInOrder(int least, boolean withLabels) {
    for (Edit gap : KeyDiff.gaps(pairs.inOrder(), now.size())) {
      if (gap.from() < gap.to() && gap.newFrom() < gap.newTo()) {
        align(
            open(true, gap.from(), gap.to(), withLabels),
            open(false, gap.newFrom(), gap.newTo(), withLabels),
            least);
      }
    }
  }

  private int[] open(boolean isOld, int from, int to, boolean withLabels) {
    int[] lines = new int[to - from];
    int count = 0;
    for (int line = from; line < to; line++) {
      if ((isOld ? isOpenOld(line) : isOpenNew(line))
          && (withLabels || !(isOld ? old : now).isLabel(line))) {
        lines[count++] = line;
      }
    }
    return Arrays.copyOf(lines, count);
  }

  private void align(int[] lines, int[] newLines, int least) {
    if ((long) lines.length * newLines.length <= MOST_CELLS) {
      alignBest(lines, newLines, least);
      return;
    }
    // Every so often, a pair of equal shapes that a diff finds is taken as the edge of a piece.
    int[] found = KeyDiff.match(shapes(old, lines), shapes(now, newLines));
    int piece = (int) Math.sqrt(MOST_CELLS);
    int from = 0;
    int newFrom = 0;
    for (int i = 0; i <= lines.length; i++) {
      int j = i < lines.length ? found[i] : newLines.length;
      if (j >= 0 && (i == lines.length || Math.max(i - from, j - newFrom) >= piece / 2)) {
        long parts = Math.max(i - from, j - newFrom) / (2L * piece) + 1;
        for (int k = 0; k < parts; k++) {
          alignBest(part(lines, from, i, k, parts), part(newLines, newFrom, j, k, parts), least);
        }
        from = i;
        newFrom = j;
      }
    }
  }

  private static long[] shapes(UnitListing text, int[] lines) {
    return Arrays.stream(lines).mapToLong(text::shape).toArray();
  }

  private static int[] part(int[] lines, int from, int to, long index, long parts) {
    return Arrays.copyOfRange(
        lines,
        from + (int) ((to - from) * index / parts),
        from + (int) ((to - from) * (index + 1) / parts));
  }

  /** Finds the pairs in order with the highest total likeness. Of equals, the earlier line wins. */
  private void alignBest(int[] lines, int[] newLines, int least) {
    int width = newLines.length + 1;
    int[] best = new int[(lines.length + 1) * width];
    BitSet taken = new BitSet();
    for (int i = lines.length - 1; i >= 0; i--) {
      long operation = old.operation(lines[i]);
      for (int j = newLines.length - 1; j >= 0; j--) {
        int cell = i * width + j;
        best[cell] = Math.max(best[cell + width], best[cell + 1]);
        int score =
            operation == now.operation(newLines[j]) ? likeness.of(lines[i], newLines[j]) : 0;
        if (score >= least && score + best[cell + width + 1] >= best[cell]) {
          best[cell] = score + best[cell + width + 1];
          taken.set(cell);
        }
      }
    }
    for (int i = 0, j = 0; i < lines.length && j < newLines.length; ) {
      int cell = i * width + j;
      if (taken.get(cell)) {
        scored.set(lines[i]);
        pairs.pair(lines[i++], newLines[j++]);
      } else if (best[cell] == best[cell + width]) {
        i++;
      } else {
        j++;
      }
    }
  }

  // Lines that moved.

  /** Goes through the text in order, so that each pair is evidence for the lines that use it. */
  private void pairMoved(int least) {
    Map<Long, List<Integer>> before = byOperation(old, true);
    Map<Long, List<Integer>> after = byOperation(now, false);
    for (int line = 0; line < old.size(); line++) {
      int from = line;
      List<Integer> candidates = isOpenOld(line) ? after.get(old.operation(line)) : null;
      if (candidates == null || old.isLabel(line)) {
        continue;
      }
      List<Integer> rivals = before.getOrDefault(old.operation(line), List.of());
      int newLine = best(candidates, expectedPlace(line), false, other -> likeness.of(from, other));
      if (newLine >= 0
          && likeness.of(line, newLine) >= least
          && best(rivals, line, true, other -> likeness.of(other, newLine)) == line) {
        scored.set(line);
        pairs.pair(line, newLine);
      }
    }
  }

  /** Returns where a line would be if it had stayed behind the line before it. */
  private int expectedPlace(int line) {
    for (int back = 1; back <= Math.min(line, MOST_CANDIDATES); back++) {
      if (pairs.newLine(line - back) >= 0) {
        return pairs.newLine(line - back) + 1;
      }
    }
    return (int) ((long) line * now.size() / old.size());
  }

  private Map<Long, List<Integer>> byOperation(UnitListing text, boolean isOld) {
    Map<Long, List<Integer>> lines = new HashMap<>();
    for (int line = 0; line < text.size(); line++) {
      if (isOld ? isOpenOld(line) : isOpenNew(line)) {
        lines.computeIfAbsent(text.operation(line), unused -> new ArrayList<>()).add(line);
      }
    }
    return lines;
  }

  /** Returns the free line with the highest score among those near a place, or -1. */
  private int best(List<Integer> lines, int place, boolean isOld, IntUnaryOperator score) {
    int at = Collections.binarySearch(lines, place);
    int middle = at < 0 ? -at - 1 : at;
    int best = -1;
    int highest = Integer.MIN_VALUE;
    int end = Math.min(lines.size(), middle + MOST_CANDIDATES);
    for (int i = Math.max(0, middle - MOST_CANDIDATES); i < end; i++) {
      int line = lines.get(i);
      int own =
          (isOld ? pairs.isFreeOld(line) : pairs.isFreeNew(line))
              ? score.applyAsInt(line)
              : highest;
      if (own > highest) {
        highest = own;
        best = line;
      }
    }
    return best;
  }

  /**
   * A pair is a guess if a line that was left over would have fitted as well by itself. So is one
   * with other constants, since a pass may have changed them or made a new instruction. A line that
   * changed has less to prove who it is, so it is a guess too if it also moved, or has a new copy.
   */
  private Map<Integer, Integer> guesses() {
    Map<Long, List<Integer>> gone = byOperation(old, true);
    Map<Long, List<Integer>> added = byOperation(now, false);
    Map<Integer, Integer> guesses = new HashMap<>();
    BitSet remade = new BitSet();
    int[] inOrder = pairs.inOrder();
    for (int at = scored.nextSetBit(0); at >= 0; at = scored.nextSetBit(at + 1)) {
      int line = at;
      int newLine = pairs.newLine(line);
      long operation = old.operation(line);
      int rival =
          best(
              gone.getOrDefault(operation, List.of()),
              line,
              true,
              other -> likeness.own(other, newLine));
      int newRival =
          best(
              added.getOrDefault(operation, List.of()),
              newLine,
              false,
              other -> likeness.own(line, other));
      int own = likeness.own(line, newLine);
      if (rival >= 0 && likeness.own(rival, newLine) >= own - DOUBT) {
        guesses.put(line, rival);
        guesses.put(rival, line);
      }
      remade.set(line, likeness.haveOtherConstants(line, newLine));
      boolean changed = !old.isLabel(line) && !pairs.areSame(line, newLine);
      boolean copied = changed && newRival >= 0 && old.shape(line) == now.shape(newRival);
      int margin = copied ? Likeness.STRONG : DOUBT;
      if (remade.get(line) || (newRival >= 0 && likeness.own(line, newRival) >= own - margin)) {
        guesses.put(line, -1);
      } else if (changed && inOrder[line] < 0) {
        guesses.putIfAbsent(line, -1);
      }
    }
    // If an instruction is new after all, those that use it have changed.
    for (int line = 0; line < old.size() && !remade.isEmpty(); line++) {
      for (int at = old.firstMention(line); at < old.firstMention(line + 1); at++) {
        int definition = old.definition(old.nameAt(at));
        if (definition >= 0 && remade.get(definition) && pairs.newLine(line) >= 0) {
          guesses.put(line, -1);
        }
      }
    }
    return guesses;
  }
}
