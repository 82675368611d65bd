package dev.flipbook.viewer;

import dev.flipbook.listing.Scan;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What its language says of each line, for {@code scans.js}. With it the page can compare any two
 * steps as the library does, and need know no language.
 */
final class Scans implements Scan {
  private static final long START = 1;
  private static final long NAME = 2;

  /** A mark is a mention of a name, in one of the four roles, or else one of the next three. */
  private static final int LEAVE = 4;

  private static final int REFERENCE = 5;
  private static final int UNORDERED = 6;

  private static final int KINDS = 8;

  /**
   * For each line: the id of its steady text or -1, as a step from the last; twice the id of its
   * shape, plus one for decoration; and how many numbers its marks take. A mark is its depth and
   * kind in one number, and then a mention's spelling. A reference has in the place of a depth its
   * id, as a signed step from the last reference's.
   */
  final Packed numbers = new Packed();

  private final Map<Long, Integer> steadies = new HashMap<>();
  private final Map<Long, Integer> shapes = new HashMap<>();
  private final Map<Long, Integer> spellings = new HashMap<>();
  private final Map<String, Integer> references = new HashMap<>();
  private final List<Integer> marks = new ArrayList<>();
  private long shape;
  private int lastSteady;
  private int lastReference;

  void add(String line, Syntax syntax) {
    String steady = syntax.steady(line);
    shape = START;
    marks.clear();
    int id = -1;
    if (steady != null) {
      id = idOf(Words.hash(START, steady, 0, steady.length()), steadies);
      syntax.scan(steady, this);
    }
    for (String reference : syntax.references(line)) {
      int step = reference(reference) - lastReference;
      lastReference += step;
      marks.add(KINDS * Packed.withSignLowest(step) + REFERENCE);
    }
    if (syntax.isUnordered(line)) {
      marks.add(UNORDERED);
    }
    boolean decoration = shape == START && (steady == null || !steady.isBlank());
    numbers.signed(id - lastSteady);
    lastSteady = id;
    numbers.number(2 * idOf(shape, shapes) + (decoration ? 1 : 0));
    numbers.number(marks.size());
    marks.forEach(numbers::number);
  }

  /** Returns the id of a number such as {@code !7}. */
  int reference(String text) {
    return references.computeIfAbsent(text, unused -> references.size());
  }

  @Override
  public void text(String line, int from, int to) {
    shape = Words.hash(shape, line, from, to);
  }

  @Override
  public void name(String line, int from, int to, Role role, int depth) {
    int kind =
        switch (role) {
          case DEFINES, LABELS -> 0;
          case INTRODUCES -> 1;
          case USES, JUMPS -> 3;
        };
    marks.add(KINDS * depth + kind);
    marks.add(idOf(Words.hash(START, line, from, to), spellings));
    shape = Words.mix(shape, NAME);
  }

  @Override
  public void leave(int depth) {
    marks.add(KINDS * depth + LEAVE);
  }

  private static int idOf(long hash, Map<Long, Integer> ids) {
    return ids.computeIfAbsent(hash, unused -> ids.size());
  }
}
