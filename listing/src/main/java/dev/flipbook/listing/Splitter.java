package dev.flipbook.listing;

import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.List;

/** Cuts a text into sections as its lines go by. A subclass knows one language. */
public abstract class Splitter {

  private final Source source;
  private final List<Section> sections = new ArrayList<>();

  private final List<Section> definitions = new ArrayList<>(0);
  private Syntax syntax;
  private boolean defines;
  private long hash;
  private UnitPath unit = UnitPath.WHOLE;
  private int indent;
  private long start;
  private long end;
  private long overlooked;
  private int lineCount;

  /** The current section as it was before the blank lines at its end. */
  private long solidHash;

  private long solidEnd;
  private int solidCount;

  protected Splitter(Source source, Syntax syntax) {
    this.source = source;
    this.syntax = syntax;
  }

  /** Reads the whole source. */
  public final List<Section> split() {
    for (LineCursor line = new LineCursor(source); line.advance(); ) {
      read(line);
    }
    return finish();
  }

  public abstract void read(LineCursor line);

  /** Returns how much of the IR the lines so far hold. */
  public Listing.Extent extent() {
    return Listing.Extent.WHOLE;
  }

  /**
   * Returns whether a log that ends here is cut off.
   *
   * @param ragged whether the last line has neither a line end nor a closing brace
   */
  public boolean isCutOff(boolean ragged) {
    return false;
  }

  public List<Section> finish() {
    endSection();
    if (!definitions.isEmpty()) {
      definitions.get(0).syntax().define(definitions);
    }
    return sections;
  }

  /** Returns whether the line that was just read is IR, or chatter that this knows. */
  public final boolean knows(LineCursor line) {
    return end == line.end() || overlooked == line.end();
  }

  /** Says that a line is known, though it is not added. */
  protected final void overlook(LineCursor line) {
    overlooked = line.end();
  }

  protected final boolean inUnit() {
    return !unit.isWhole();
  }

  /** Says that the lines of the current section, and those to come, are this unit's. */
  protected final void name(UnitPath path, int depth) {
    unit = path;
    indent = depth;
  }

  /** Like {@link #name(UnitPath, int)}, for a unit that lies in no other. */
  protected final void name(String outermost, int depth) {
    name(Section.unitNamed(outermost), depth);
  }

  protected final void add(LineCursor line) {
    if (lineCount++ == 0) {
      start = line.start();
    }
    end = line.end();
    defines = defines || (line.at(0) > ' ' && syntax.defines(line));
    hash = line.addTo(hash, indent, source.isExact());
    if (line.last() != 0) {
      solidHash = hash;
      solidEnd = end;
      solidCount = lineCount;
    }
  }

  /** Ends the current section. A line that is not added must be preceded by this. */
  protected final void endSection() {
    if (lineCount > 0) {

      int length = Math.toIntExact(end - start);
      Section section =
          new Section(unit, source, syntax, start, length, lineCount, hash, indent, indent);
      sections.add(section);
      if (defines) {
        definitions.add(section);
      }
    }
    discard();
  }

  /** Forgets the lines of the current section. */
  protected final void discard() {
    lineCount = 0;
    solidCount = 0;
    defines = false;
    hash = 0;
    name(UnitPath.WHOLE, 0);
  }

  /** Ends the current section before the blank lines at its end. */
  protected final void endTrimmed() {
    lineCount = solidCount;
    hash = solidHash;
    end = solidEnd;
    endSection();
  }

  /** Gives the language of the current section, and of those to come. */
  protected final void speak(Syntax language) {
    syntax = language;
  }

  /** Returns the first {@code @name} of a line, without quotes, or the empty string. */
  public static String symbol(String line) {
    int from = line.indexOf('@') + 1;
    if (from > 0 && line.startsWith("\"", from)) {
      return line.substring(from + 1, Math.max(from + 1, line.indexOf('"', from + 1)));
    }
    int to = from;
    while (from > 0 && to < line.length() && " \t(:,<{".indexOf(line.charAt(to)) < 0) {
      to++;
    }
    return line.substring(from, to);
  }
}
