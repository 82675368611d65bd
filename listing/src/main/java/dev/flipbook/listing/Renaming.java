package dev.flipbook.listing;

import dev.flipbook.text.KeyDiff;
import dev.flipbook.text.LineDiff.Edit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Lines up two texts under one renaming, which is consistent and one-to-one.
 *
 * <p>First the lines are lined up with their names left out. That is only a guess, but each pair of
 * lines votes for the pairs of names in it, and the votes choose the renaming. Then the texts are
 * compared again with the renaming applied. So two lines are partners only if the renaming turns
 * one into the other, and a poor guess can lengthen the diff but never hide a change.
 */
public final class Renaming {
  /** A definition that was lined up beyond doubt outweighs all uses: those are what changed. */
  private static final int SURE_DEFINITION = 1 << 20;

  private static final int DEFINITION = 6;
  private static final int USE = 4;

  private final Tokens old;
  private final Tokens now;

  /** For each name, its counterpart in the other text, or -1. */
  private int[] forward;

  private int[] backward;
  private int[] partners;

  public Renaming(List<Section> before, List<Section> after, Mask mask) {
    old = new Tokens(before, mask);
    now = new Tokens(after, mask);
    forward = KeyDiff.none(old.nameCount());
    backward = KeyDiff.none(now.nameCount());
    partners = KeyDiff.none(old.shapes.length);
    if (!lineUpInPlace()) {
      BitSet sure = new BitSet();
      vote(guess(sure), sure);
      partners = KeyDiff.match(keys(old, name -> forward[name]), keys(now, name -> name));
      mendGaps(sure);
      preferSpelling();
    }
  }

  /** Returns a value's name in the new text, or -1 if it is gone. Names are numbers here. */
  public int newName(int oldName) {
    return forward[oldName];
  }

  public int oldName(int newName) {
    return backward[newName];
  }

  /** Returns the name in the new text that is spelt so, or -1. */
  public int find(String spelling) {
    return now.find(spelling);
  }

  public int oldDefinition(int oldName) {
    return old.definition(oldName);
  }

  public int newDefinition(int newName) {
    return now.definition(newName);
  }

  public boolean isRespelt(int oldName) {
    return old.spelling(oldName) != now.spelling(forward[oldName]);
  }

  Tokens old() {
    return old;
  }

  Tokens now() {
    return now;
  }

  int[] partners() {
    return partners;
  }

  /** The common case: the same shapes in the same order, and at most one line that disagrees. */
  private boolean lineUpInPlace() {
    if (!Arrays.equals(old.shapes, now.shapes)) {
      return false;
    }
    int[] inPlace = IntStream.range(0, partners.length).toArray();
    for (int name = 0; name < forward.length; name++) {
      int line = old.definition(name);
      for (int k = 0; k < old.mentionsOn(line); k++) {
        if (old.mention(line, k) == name && now.definition(now.mention(line, k)) == line) {
          bind(name, now.mention(line, k));
        }
      }
    }
    int misses = 0;
    for (int line = 0; line < inPlace.length && misses < 2; line++) {
      if (!join(line, line)) {
        inPlace[line] = -1;
        misses++;
      }
    }
    if (misses < 2) {
      partners = inPlace;
    } else {
      Arrays.fill(forward, -1);
      Arrays.fill(backward, -1);
    }
    return misses < 2;
  }

  /** Lines up by the keys that tell most, and then the gaps by those that tell less. */
  private int[] guess(BitSet sure) {
    int[] guess = KeyDiff.matchUnique(old.keys(true), now.keys(true));
    long[] oldNear = old.keys(false);
    long[] newNear = now.keys(false);
    for (Edit gap : gaps(guess)) {
      fill(guess, gap, KeyDiff.matchUnique(oldPart(oldNear, gap), newPart(newNear, gap)));
    }
    for (int line = 0; line < guess.length; line++) {
      sure.set(line, guess[line] >= 0);
    }
    for (Edit gap : gaps(guess)) {
      long[] before = oldPart(old.shapes, gap);
      long[] after = newPart(now.shapes, gap);
      fill(guess, gap, KeyDiff.match(before, after));
      sure.set(gap.from(), gap.to(), Arrays.equals(before, after));
    }
    return guess;
  }

  private void vote(int[] guess, BitSet sure) {
    LongIntMap ballots = new LongIntMap(forward.length);
    long[] pairs = new long[forward.length + 1];
    long[] weights = new long[pairs.length];
    int count = 0;
    for (int line = 0; line < guess.length; line++) {
      for (int k = 0; guess[line] >= 0 && k < old.mentionsOn(line); k++) {
        int from = old.mention(line, k);
        int to = now.mention(guess[line], k);
        long pair = (long) from << 32 | to;
        int ballot = ballots.get(pair);
        if (ballot < 0) {
          ballot = count++;
          ballots.put(pair, ballot);
          pairs = pairs.length >= count ? pairs : Arrays.copyOf(pairs, 2 * count);
          weights = weights.length >= count ? weights : Arrays.copyOf(weights, 2 * count);
          pairs[ballot] = pair;
          weights[ballot] = old.spelling(from) == now.spelling(to) ? 1 : 0;
        }
        boolean defines = old.definition(from) == line && now.definition(to) == guess[line];
        weights[ballot] += !defines ? USE : sure.get(line) ? SURE_DEFINITION : DEFINITION;
      }
    }
    for (int ballot = 0; ballot < count; ballot++) {
      weights[ballot] = -(Math.min(weights[ballot], Integer.MAX_VALUE) << 32) + ballot;
    }
    Arrays.sort(weights, 0, count);
    for (int i = 0; i < count; i++) {
      long pair = pairs[(int) weights[i]];
      bind((int) (pair >> 32), (int) pair);
    }
  }

  /** Frees the names that no pair of lines bears out, and lets the gaps choose theirs again. */
  private void mendGaps(BitSet sure) {
    BitSet borneOut = new BitSet();
    for (int line = 0; line < partners.length; line++) {
      for (int k = 0; partners[line] >= 0 && k < old.mentionsOn(line); k++) {
        borneOut.set(old.mention(line, k));
      }
    }
    for (int name = 0; name < forward.length; name++) {
      if (forward[name] >= 0 && !borneOut.get(name) && !sure.get(old.definition(name))) {
        backward[forward[name]] = -1;
        forward[name] = -1;
      }
    }
    long[] before = keys(old, name -> forward[name]);
    long[] after = keys(now, name -> backward[name] < 0 ? -1 : name);
    for (Edit gap : gaps(partners)) {
      int[] found = KeyDiff.match(oldPart(before, gap), newPart(after, gap));
      for (int i = 0; i < found.length; i++) {
        found[i] = found[i] >= 0 && join(gap.from() + i, gap.newFrom() + found[i]) ? found[i] : -1;
      }
      fill(partners, gap, found);
    }
  }

  /** To rename nothing is a renaming too, and in a language that keeps its names often the best. */
  private void preferSpelling() {
    LongIntMap bySpelling = new LongIntMap(backward.length);
    for (int name = backward.length - 1; name >= 0; name--) {
      bySpelling.put(now.spelling(name), name);
    }
    int[] chosenForward = forward;
    int[] chosenBackward = backward;
    forward = KeyDiff.none(forward.length);
    backward = KeyDiff.none(backward.length);
    for (int name = 0; name < forward.length; name++) {
      int twin = bySpelling.get(old.spelling(name));
      if (twin >= 0) {
        bind(name, twin);
      }
    }
    long[] before = keys(old, name -> forward[name]);
    long[] after = keys(now, name -> name);
    LongIntMap present = new LongIntMap(after.length);
    for (long key : after) {
      present.put(key, 0);
    }
    long chosen = matched(partners);
    if (Arrays.stream(before).filter(key -> present.get(key) == 0).count() > chosen) {
      int[] exact = KeyDiff.match(before, after);
      if (matched(exact) > chosen) {
        partners = exact;
        return;
      }
    }
    forward = chosenForward;
    backward = chosenBackward;
  }

  /** Returns the partners, and also the new place of each line that only moved. */
  int[] partnersWithMoves() {
    int[] moves = partners.clone();
    BitSet taken = new BitSet();
    Arrays.stream(moves).filter(line -> line >= 0).forEach(taken::set);
    long[] before = keys(old, name -> forward[name]);
    long[] after = keys(now, name -> backward[name] < 0 ? -1 : name);
    Map<Long, List<Integer>> free = new HashMap<>();
    for (int line = taken.nextClearBit(0);
        line < after.length;
        line = taken.nextClearBit(line + 1)) {
      free.computeIfAbsent(after[line], unused -> new ArrayList<>()).add(line);
    }
    // A line that could be only one other is a seed, from which a moved block grows both ways.
    for (int line = 0; line < moves.length; line++) {
      if (moves[line] < 0 && free.getOrDefault(before[line], List.of()).size() == 1) {
        int shift = free.getOrDefault(before[line], List.of()).get(0) - line;
        for (int direction : new int[] {1, -1}) {
          for (int i = direction > 0 ? line : line - 1;
              i >= 0
                  && i < moves.length
                  && i + shift >= 0
                  && i + shift < after.length
                  && moves[i] < 0
                  && !taken.get(i + shift)
                  && join(i, i + shift);
              i += direction) {
            moves[i] = i + shift;
            taken.set(i + shift);
          }
        }
      }
    }
    return moves;
  }

  /** Extends the renaming so that it turns one line into another, if it can. */
  private boolean join(int line, int newLine) {
    if (old.shapes[line] != now.shapes[newLine]) {
      return false;
    }
    int[] bound = new int[old.mentionsOn(line)];
    int count = 0;
    for (int k = 0; k < bound.length; k++) {
      int from = old.mention(line, k);
      int to = now.mention(newLine, k);
      if (bind(from, to)) {
        bound[count++] = from;
      } else if (forward[from] != to) {
        for (int i = 0; i < count; i++) {
          backward[forward[bound[i]]] = -1;
          forward[bound[i]] = -1;
        }
        return false;
      }
    }
    return true;
  }

  private boolean bind(int from, int to) {
    boolean free = forward[from] < 0 && backward[to] < 0;
    if (free) {
      forward[from] = to;
      backward[to] = from;
    }
    return free;
  }

  private static long[] keys(Tokens text, IntToLongFunction names) {
    long[] keys = text.shapes.clone();
    for (int line = 0; line < keys.length; line++) {
      for (int k = 0; k < text.mentionsOn(line); k++) {
        keys[line] = Words.mix(keys[line], names.applyAsLong(text.mention(line, k)));
      }
    }
    return keys;
  }

  /** Returns the gaps that have lines on both sides. */
  private List<Edit> gaps(int[] found) {
    List<Edit> gaps = KeyDiff.gaps(found, now.shapes.length);
    gaps.removeIf(gap -> gap.from() == gap.to() || gap.newFrom() == gap.newTo());
    return gaps;
  }

  private static long matched(int[] found) {
    return Arrays.stream(found).filter(line -> line >= 0).count();
  }

  private static long[] oldPart(long[] keys, Edit gap) {
    return Arrays.copyOfRange(keys, gap.from(), gap.to());
  }

  private static long[] newPart(long[] keys, Edit gap) {
    return Arrays.copyOfRange(keys, gap.newFrom(), gap.newTo());
  }

  private static void fill(int[] all, Edit gap, int[] found) {
    for (int i = 0; i < found.length; i++) {
      all[gap.from() + i] = found[i] < 0 ? -1 : gap.newFrom() + found[i];
    }
  }
}
