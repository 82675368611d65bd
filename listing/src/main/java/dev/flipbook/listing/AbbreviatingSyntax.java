package dev.flipbook.listing;

import java.util.List;

/** The syntax of one dump, some of whose lines define abbreviations that the others use. */
public abstract class AbbreviatingSyntax extends Syntax {
  private List<Section> definitions = List.of();
  private long context;

  protected AbbreviatingSyntax() {
    super(List.of(), List.of());
  }

  @Override
  public abstract boolean defines(LineCursor line);

  @Override
  protected final void define(List<Section> sections) {
    definitions = List.copyOf(sections);
    context = sections.stream().mapToLong(Section::hash).reduce(0, Words::mix);
  }

  @Override
  public final long context() {
    return context;
  }

  @Override
  public final boolean nestsByIndentation() {
    return false;
  }

  /** Returns the lines of those sections, which need not all be definitions. */
  protected final List<String> definitionLines() {
    return new Lines(definitions);
  }
}
