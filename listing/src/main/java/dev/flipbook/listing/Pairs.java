package dev.flipbook.listing;

import dev.flipbook.text.KeyDiff;
import org.jspecify.annotations.Nullable;

/**
 * The lines and names of two texts that have been paired so far. Both pairings are one to one, and
 * to pair two lines pairs the names that they define: a value is its defining instruction.
 */
final class Pairs {
  final UnitListing old;
  final UnitListing now;

  /** For each line or name, its partner in the other text, or -1. */
  private final int[] newLines;

  private final int[] oldLines;
  private final int[] newNames;
  private final int[] oldNames;
  private @Nullable LongIntMap newSpellings;

  /** Starts with the names that neither text defines, which only their spelling can identify. */
  Pairs(UnitListing old, UnitListing now) {
    this.old = old;
    this.now = now;
    newLines = KeyDiff.none(old.size());
    oldLines = KeyDiff.none(now.size());
    newNames = KeyDiff.none(old.nameCount());
    oldNames = KeyDiff.none(now.nameCount());
    bySpelling((from, to) -> old.definition(from) < 0 && now.definition(to) < 0 && bind(from, to));
  }

  /** Hears of two names that are spelt alike. */
  interface Twins {
    boolean found(int oldName, int newName);
  }

  /** Goes through the free names whose spelling stands for one name in the new text. */
  void bySpelling(Twins twins) {
    LongIntMap known = new LongIntMap(oldNames.length);
    int repeated = oldNames.length;
    for (int name = 0; name < oldNames.length; name++) {
      if (oldNames[name] < 0) {
        long spelling = now.spellingHash(name);
        int first = known.get(spelling);
        boolean undefined = now.definition(name) < 0;
        if (first < 0 || (undefined && (first == repeated || now.definition(first) >= 0))) {
          known.put(spelling, name);
        } else if (first != repeated && now.definition(first) >= 0) {
          known.put(spelling, repeated);
        }
      }
    }
    for (int name = 0; name < newNames.length; name++) {
      int twin = newNames[name] < 0 ? known.get(old.spellingHash(name)) : -1;
      if (twin >= 0 && twin != repeated && oldNames[twin] < 0) {
        twins.found(name, twin);
      }
    }
  }

  int newLine(int line) {
    return newLines[line];
  }

  int oldLine(int line) {
    return oldLines[line];
  }

  int newName(int name) {
    return newNames[name];
  }

  int oldName(int name) {
    return oldNames[name];
  }

  /** Returns whether a line has no partner yet, and holds something that could have one. */
  boolean isFreeOld(int line) {
    return newLines[line] < 0 && old.operation(line) != 0;
  }

  boolean isFreeNew(int line) {
    return oldLines[line] < 0 && now.operation(line) != 0;
  }

  /**
   * Pairs two lines, unless one has a partner. If they define as many names, those pair in order.
   */
  boolean pair(int line, int newLine) {
    if (newLines[line] >= 0 || oldLines[newLine] >= 0) {
      return false;
    }
    newLines[line] = newLine;
    oldLines[newLine] = line;
    if (definitions(old, line) == definitions(now, newLine)) {
      int to = now.firstMention(newLine);
      for (int at = old.firstMention(line); at < old.firstMention(line + 1); at++) {
        if (old.isDefinition(at)) {
          while (!now.isDefinition(to)) {
            to++;
          }
          int name = old.nameAt(at);
          int newName = now.nameAt(to++);
          if (old.shape(line) == now.shape(newLine) || !mayBeElsewhere(name, newName)) {
            bind(name, newName);
          }
        }
      }
    }
    if (old.isLabel(line) && old.labelOn(line) >= 0 && now.labelOn(newLine) >= 0) {
      bind(old.labelOn(line), now.labelOn(newLine));
    }
    return true;
  }

  /**
   * A first mention in a changed line proves little, if the new text has the name in another place.
   */
  private boolean mayBeElsewhere(int name, int newName) {
    if (!old.isIntroduced(name)
        || old.naming(name) == Syntax.Naming.RENUMBERED
        || old.spellingHash(name) == now.spellingHash(newName)) {
      return false;
    }
    if (newSpellings == null) {
      newSpellings = new LongIntMap(oldNames.length);
      for (int each = 0; each < oldNames.length; each++) {
        newSpellings.put(now.spellingHash(each), each);
      }
    }
    return newSpellings.get(old.spellingHash(name)) >= 0;
  }

  boolean bind(int name, int newName) {
    boolean free = newNames[name] < 0 && oldNames[newName] < 0;
    if (free) {
      newNames[name] = newName;
      oldNames[newName] = name;
    }
    return free;
  }

  private static int definitions(UnitListing text, int line) {
    int count = 0;
    for (int at = text.firstMention(line); at < text.firstMention(line + 1); at++) {
      count += text.isDefinition(at) ? 1 : 0;
    }
    return count;
  }

  /** Returns whether the renaming turns one line into the other. */
  boolean areSame(int line, int newLine) {
    boolean same = old.shape(line) == now.shape(newLine);
    int shift = now.firstMention(newLine) - old.firstMention(line);
    for (int at = old.firstMention(line); same && at < old.firstMention(line + 1); at++) {
      same = newNames[old.nameAt(at)] == now.nameAt(at + shift);
    }
    return same;
  }

  /** Returns the partners that are in the same order in both texts. */
  int[] inOrder() {
    long[] before = new long[newLines.length];
    long[] after = new long[oldLines.length];
    for (int line = 0; line < before.length; line++) {
      before[line] = newLines[line];
    }
    for (int line = 0; line < after.length; line++) {
      after[line] = oldLines[line] < 0 ? -2 : line;
    }
    return KeyDiff.matchUnique(before, after);
  }
}
