package dev.flipbook.viewer;

import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Span;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.Words;
import java.util.List;

/** What its syntax says of each different line; {@code spans.js} reads it. */
final class Spans {
  private static final int KINDS = 4;

  /**
   * For each line: the id of what an exact comparison sees of it or -1, as a step from the last,
   * and how many spans it has. A span is its start, as a step from the last, and then its length
   * and kind in one number.
   */
  final Packed numbers = new Packed();

  private final Ids steadies = new Ids();
  private final Mask mask;
  private int lastSteady;

  Spans(Mask mask) {
    this.mask = mask;
  }

  void add(String line, Syntax syntax) {
    String steady = syntax.steady(mask.apply(line));
    int id = steady == null ? -1 : steadies.of(Words.hash(1, steady, 0, steady.length()));
    numbers.signed(id - lastSteady);
    lastSteady = id;
    List<Span> spans = Span.of(line, syntax);
    numbers.number(spans.size());
    int start = 0;
    for (Span span : spans) {
      numbers.number(span.from() - start);
      numbers.number(KINDS * (span.to() - span.from()) + code(span.kind()));
      start = span.from();
    }
  }

  private static int code(Span.Kind kind) {
    return switch (kind) {
      case VALUE -> 0;
      case LABEL -> 1;
      case OPERATION -> 2;
      case DECORATION -> 3;
    };
  }
}
