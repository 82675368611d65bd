package dev.flipbook.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** Makes listings of one unit from text. */
final class Texts {
  private Texts() {}

  static List<Section> sections(Syntax syntax, String text) {
    return new Splitter(Source.of(text.getBytes(UTF_8), "test"), syntax) {
      @Override
      public void read(LineCursor line) {
        add(line);
      }
    }.split();
  }

  static UnitListing parse(Syntax syntax, String text) {
    return new UnitListing(sections(syntax, text), Mask.RENAMES);
  }
}
