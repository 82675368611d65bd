package dev.flipbook.listing;

import dev.flipbook.text.KeyDiff;
import dev.flipbook.text.LineDiff;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says which line, value and block of a unit after a step is which before it.
 *
 * <p>Lines are paired first, by {@link LinePairing}, and a name is paired with the one that its
 * line's partner defines. A name that a text does not define is compared by its spelling. Two lines
 * are <i>the same</i> only if that renaming turns one into the other, so a wrong guess can lengthen
 * a diff, but the lines that it calls unchanged always have the same text and the same operands.
 */
public final class Matching {
  private final Pairs pairs;

  /** For each old line whose fate is a guess, the old line that it may be confused with. */
  private final Map<Integer, Integer> guesses;

  private final int[] unchanged;

  public Matching(UnitListing old, UnitListing now) {
    Pairs found = pairInPlace(old, now);
    Map<Integer, Integer> doubts = Map.of();
    if (found == null) {
      found = new Pairs(old, now);
      LinePairing pairing = new LinePairing(found);
      doubts = pairing.run(null);
      if (pairing.hasStrays()) {
        Pairs draft = found;
        found = new Pairs(old, now);
        doubts = new LinePairing(found).run(draft);
      }
    }
    pairs = found;
    guesses = doubts;
    bindByUses();
    pairs.bySpelling(
        (name, twin) ->
            (old.definition(name) < 0 || now.definition(twin) < 0) && pairs.bind(name, twin));
    unchanged = findUnchanged();
  }

  /** The common case: a pass changed nothing but names, or one line's operands. */
  private static @Nullable Pairs pairInPlace(UnitListing old, UnitListing now) {
    if (!Arrays.equals(old.shapes(), now.shapes())) {
      return null;
    }
    Pairs pairs = new Pairs(old, now);
    int misses = 0;
    for (int line = 0; line < old.size(); line++) {
      pairs.pair(line, line);
      misses += old.identity(line) == now.identity(line) ? 0 : 2;
    }
    for (int line = 0; line < old.size() && misses < 2; line++) {
      misses += pairs.areSame(line, line) ? 0 : 1;
    }
    return misses < 2 ? pairs : null;
  }

  /** Where two partners define different numbers of names, as signatures may, their uses decide. */
  private void bindByUses() {
    UnitListing old = before();
    UnitListing now = after();
    for (int line = 0; line < old.size(); line++) {
      int newLine = pairs.newLine(line);
      if (newLine >= 0 && old.shape(line) == now.shape(newLine)) {
        for (int k = 0; k < old.mentionCount(line); k++) {
          int name = old.nameAt(old.firstMention(line) + k);
          int other = now.nameAt(now.firstMention(newLine) + k);
          // Where the first mention defines a name, as in a query plan, that may be another line
          // now.
          boolean firstMentionMoved =
              (old.definition(name) == line) != (now.definition(other) == newLine)
                  && old.spellingHash(name) == now.spellingHash(other);
          if (old.definition(name) >= 0
              && now.definition(other) >= 0
              && (firstMentionMoved
                  || pairs.newLine(old.definition(name)) == now.definition(other))) {
            pairs.bind(name, other);
          }
        }
      }
    }
  }

  /** A line's key is its text under the renaming. If it has a partner, only that can share it. */
  private int[] findUnchanged() {
    long[] before = new long[before().size()];
    long[] after = new long[after().size()];
    for (int line = 0; line < after.length; line++) {
      after[line] = key(after(), line, false);
    }
    for (int line = 0; line < before.length; line++) {
      int newLine = pairs.newLine(line);
      before[line] = key(before(), line, true);
      if (newLine >= 0 && after().operation(newLine) != 0) {
        before[line] = Words.mix(before[line], newLine);
        after[newLine] = Words.mix(after[newLine], newLine);
      }
    }
    int[] found = KeyDiff.match(before, after);
    for (int line = 0; line < found.length; line++) {
      if (found[line] >= 0) {
        pairs.pair(line, found[line]);
      }
    }
    return found;
  }

  private long key(UnitListing text, int line, boolean isOld) {
    long key = text.shape(line);
    for (int at = text.firstMention(line); at < text.firstMention(line + 1); at++) {
      key = Words.mix(key, isOld ? pairs.newName(text.nameAt(at)) : text.nameAt(at));
    }
    return key;
  }

  public UnitListing before() {
    return pairs.old;
  }

  public UnitListing after() {
    return pairs.now;
  }

  /** Returns the line that an old one has become, though it changed or moved; -1 if it is gone. */
  public int newLine(int oldLine) {
    return pairs.newLine(oldLine);
  }

  /** Returns the line that a new one was, or -1 if the step made it. */
  public int oldLine(int newLine) {
    return pairs.oldLine(newLine);
  }

  /** Returns whether an old line has a partner that differs from it in nothing but names. */
  public boolean isSame(int oldLine) {
    return newLine(oldLine) >= 0 && pairs.areSame(oldLine, newLine(oldLine));
  }

  /** Returns whether the renaming turns an old line into a new one, partners or not. */
  boolean areSame(int oldLine, int newLine) {
    return pairs.areSame(oldLine, newLine);
  }

  /** Returns whether another line would have fitted as well as an old line or its partner. */
  public boolean isGuess(int oldLine) {
    return guesses.containsKey(oldLine);
  }

  /**
   * Returns the old line that could be this one's partner as well, or -1 if the doubt is a copy.
   */
  public int rival(int oldLine) {
    return guesses.getOrDefault(oldLine, -1);
  }

  /** Returns the number of a value's or a block's name in the new text, or -1 if it is gone. */
  public int newName(int oldName) {
    return pairs.newName(oldName);
  }

  public int oldName(int newName) {
    return pairs.oldName(newName);
  }

  /** Returns whether a name that is in both texts is spelt differently in them. */
  public boolean isRespelt(int oldName) {
    return before().spellingHash(oldName) != after().spellingHash(newName(oldName));
  }

  /** Returns for each old line the new one that a diff shows as the same, in order, or -1. */
  public int[] unchanged() {
    return unchanged.clone();
  }

  /**
   * Returns the words of a line that a diff may mark. A name that was only renumbered is no other
   * word.
   */
  public List<LineDiff.Word> words(boolean isOld, int line) {
    return LineWords.of(this, isOld, line);
  }
}
