package dev.flipbook.listing;

import static java.util.Objects.requireNonNull;

import dev.flipbook.text.KeyDiff;
import dev.flipbook.text.LineDiff.Edit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Some sections of one text, lined up line by line with some of another. */
public final class Alignment {
  private final Lines oldLines;
  private final Lines newLines;

  /** The same lines, in the syntax by which they are compared. */
  private final Lines oldCompared;

  private final Lines newCompared;
  private final @Nullable Matching matching;
  private final Keys old;
  private final Keys now;
  private final int[] partners;
  private int @Nullable [] withMoves;

  /**
   * The definitions that only changed places, and the lines from elsewhere in the source than was
   * asked for.
   */
  private final BitSet oldHidden = new BitSet();

  private final BitSet newHidden = new BitSet();

  /** What is compared of each line, and the lines of which nothing is. */
  @SuppressWarnings(
      "ArrayRecordComponent") // It is never compared, and boxes would not fit the heap.
  private record Keys(long[] ofLine, BitSet ignored) {}

  public Alignment(List<Section> before, List<Section> after, Mask mask) {
    this(before, after, mask, sections -> new UnitListing(sections, mask));
  }

  /** Takes a parser that may know a text already. It is not asked for two that have definitions. */
  public Alignment(
      List<Section> before,
      List<Section> after,
      Mask mask,
      Function<List<Section>, UnitListing> parser) {
    oldLines = new Lines(before);
    newLines = new Lines(after);
    boolean defined =
        !any(before, Alignment::lacksDefinitions) && !any(after, Alignment::lacksDefinitions);
    List<Section> first = defined ? resolved(before, mask) : before;
    List<Section> second = defined ? resolved(after, mask) : after;
    oldCompared = defined ? new Lines(first) : oldLines;
    newCompared = defined ? new Lines(second) : newLines;
    Function<List<Section>, UnitListing> parse =
        defined ? sections -> new UnitListing(sections, mask) : parser;
    Matching found =
        mask.renames()
                || any(before, Syntax::hasUnsteadyNames)
                || any(after, Syntax::hasUnsteadyNames)
            ? new Matching(parse.apply(first), parse.apply(second))
            : null;
    matching = found;
    old = found == null ? keys(first, mask) : keys(found.before());
    now = found == null ? keys(second, mask) : keys(found.after());
    partners = found == null ? KeyDiff.match(old.ofLine, now.ofLine) : found.unchanged();
    if (found != null && any(before, Syntax::nestsByIndentation)) {
      Indentation.dropRenested(oldLines, newLines, partners);
    }
    // Where other lines differ, two that are alike but for their numbers need not be one line.
    if (before.size() == 1 && before.get(0).syntax().hasReferences() && edits().isEmpty()) {
      References.dropRepointed(oldLines, newLines, mask, partners);
    }
    if (defined) {
      findReordered();
    }
    SourceLine source = mask.source();
    if (source != null) {
      hideAllBut(source);
    }
  }

  /**
   * An instruction that lost its location, or got another, is shown on both sides. It has not gone.
   */
  private void hideAllBut(SourceLine source) {
    IntPredicate wasThere = line -> line >= 0 && source.covers(oldLines.location(line));
    IntPredicate isThere = line -> line >= 0 && source.covers(newLines.location(line));
    for (Edit edit : edits()) {
      for (int line = edit.from(); line < edit.to(); line++) {
        oldHidden.set(
            line,
            !wasThere.test(line) && !(matching != null && isThere.test(matching.newLine(line))));
      }
      for (int line = edit.newFrom(); line < edit.newTo(); line++) {
        newHidden.set(
            line,
            !isThere.test(line) && !(matching != null && wasThere.test(matching.oldLine(line))));
      }
    }
  }

  /** Returns for each line a hash of all but its names and its decoration. */
  public static long[] shapes(List<Section> sections) {
    return new UnitListing(sections, Mask.RENAMES).shapes();
  }

  public Lines oldLines() {
    return oldLines;
  }

  public Lines newLines() {
    return newLines;
  }

  /** Returns the matching, if names were overlooked. */
  public Optional<Matching> matching() {
    return Optional.ofNullable(matching);
  }

  /** Returns a hash of what was compared of a line. If names were overlooked, it has none. */
  public long oldKey(int line) {
    return old.ofLine[line];
  }

  public long newKey(int line) {
    return now.ofLine[line];
  }

  public boolean isDecoration(int newLine) {
    return now.ignored.get(newLine);
  }

  /** Returns for each old line the new line that it is, or -1. */
  public int[] partners() {
    return partners;
  }

  /** Like {@link #partners}, but a line that only moved has one too. */
  public synchronized int[] partnersWithMoves() {
    if (withMoves == null) {
      withMoves = matching != null ? movesOf(matching) : findMoves();
    }
    return withMoves;
  }

  private int[] movesOf(Matching found) {
    int[] shown = found.unchanged();
    int[] moves = partners.clone();
    for (int line = 0; line < moves.length; line++) {
      if (shown[line] < 0 && found.isSame(line)) {
        moves[line] = found.newLine(line);
      }
    }
    return moves;
  }

  private int[] findMoves() {
    int[] moves = partners.clone();
    // The added lines of one identity are a chain, which starts with the first of them.
    LongIntMap first = new LongIntMap(0);
    int[] next = new int[newLines.size() + 1];
    int none = newLines.size();
    List<Edit> edits = moves.length == 0 ? List.of() : edits(old.ignored, now.ignored);
    LongIntMap last = new LongIntMap(0);
    for (Edit edit : edits) {
      for (int line = edit.newFrom(); line < edit.newTo(); line++) {
        long identity = identity(newCompared, line);
        if (last.get(identity) < 0) {
          first.put(identity, line);
        } else {
          next[last.get(identity)] = line;
        }
        last.put(identity, line);
        next[line] = none;
      }
    }
    for (Edit edit : edits) {
      for (int line = edit.from(); line < edit.to(); line++) {
        long identity = identity(oldCompared, line);
        int twin = first.get(identity);
        if (twin >= 0 && twin != none) {
          moves[line] = twin;
          first.put(identity, next[twin]);
        }
      }
    }
    return moves;
  }

  /** Returns the lines that were removed and added, in order. Decoration is neither. */
  public List<Edit> edits() {
    return edits(union(old.ignored, oldHidden), union(now.ignored, newHidden));
  }

  private List<Edit> edits(BitSet oldSkipped, BitSet newSkipped) {
    List<Edit> edits = new ArrayList<>();
    for (Edit gap : KeyDiff.gaps(partners, newLines.size())) {
      int from = gap.from();
      int newFrom = gap.newFrom();
      while (from < gap.to() || newFrom < gap.newTo()) {
        int to = firstSet(oldSkipped, from, gap.to());
        int newTo = firstSet(newSkipped, newFrom, gap.newTo());
        if (from < to || newFrom < newTo) {
          edits.add(new Edit(from, to, newFrom, newTo));
        }
        from = Math.min(gap.to(), to + 1);
        newFrom = Math.min(gap.newTo(), newTo + 1);
      }
    }
    return edits;
  }

  /** Indentation is no part of a line's identity: a pass that removes an {@code if} moves many. */
  private static long identity(Lines lines, int line) {
    Section section = lines.sectionAt(line);
    String text = requireNonNull(section.syntax().steady(lines.get(line))).strip();
    return Words.hash(Words.mix(1, section.unit().hashCode()), text, 0, text.length());
  }

  private static int firstSet(BitSet bits, int from, int to) {
    int next = bits.nextSetBit(from);
    return next < 0 ? to : Math.min(next, to);
  }

  private static boolean any(List<Section> sections, Predicate<Syntax> test) {
    return sections.stream().map(Section::syntax).anyMatch(test);
  }

  private static BitSet union(BitSet first, BitSet second) {
    BitSet both = (BitSet) first.clone();
    both.or(second);
    return both;
  }

  private static boolean lacksDefinitions(Syntax syntax) {
    return syntax.context() == 0;
  }

  private static List<Section> resolved(List<Section> sections, Mask mask) {
    Mask patterns = mask.withRenames(false);
    return sections.stream()
        .map(section -> section.in(section.syntax().resolving(patterns)))
        .toList();
  }

  private void findReordered() {
    List<Edit> edits = edits();
    Map<Long, List<Integer>> removed = new HashMap<>();
    for (Edit edit : edits) {
      for (int line = edit.from(); line < edit.to(); line++) {
        if (oldLines.sectionAt(line).syntax().isUnordered(oldLines.get(line))) {
          removed.computeIfAbsent(oldKey(line), unused -> new ArrayList<>()).add(line);
        }
      }
    }
    for (Edit edit : edits) {
      for (int line = edit.newFrom(); line < edit.newTo(); line++) {
        List<Integer> twins = removed.getOrDefault(newKey(line), List.of());
        if (!twins.isEmpty()) {
          oldHidden.set(twins.remove(twins.size() - 1));
          newHidden.set(line);
        }
      }
    }
  }

  private static Keys keys(UnitListing text) {
    return new Keys(text.shapes(), text.decoration());
  }

  private static Keys keys(List<Section> sections, Mask mask) {
    Keys keys =
        new Keys(new long[sections.stream().mapToInt(Section::lineCount).sum()], new BitSet());
    int line = 0;
    for (Section section : sections) {
      for (String text : section.lines()) {
        String steady = mask.steady(text, section.syntax());
        if (steady == null) {
          keys.ignored.set(line);
        } else {
          keys.ofLine[line] = Words.hash(1, steady, 0, steady.length());
        }
        line++;
      }
    }
    return keys;
  }
}
