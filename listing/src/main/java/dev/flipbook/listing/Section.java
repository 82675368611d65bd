package dev.flipbook.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The lines of one unit, or the lines between two units. A unit that holds others has a section for
 * each stretch of its own lines.
 *
 * @param unit the path of its unit; between units, that of the whole IR
 * @param hash of the lines without their common indentation
 * @param indent how deep the lines lie in the source
 * @param shownIndent how deep they are to be shown: MLIR indents a function only inside its module
 */
public record Section(
    UnitPath unit,
    Source source,
    Syntax syntax,
    long offset,
    int length,
    int lineCount,
    long hash,
    int indent,
    int shownIndent) {

  /** Returns the path of an outermost unit. The empty name stands for the whole IR. */
  public static UnitPath unitNamed(String name) {
    return name.isEmpty() ? UnitPath.WHOLE : UnitPath.WHOLE.child(name);
  }

  /** Returns a text that stands for this path and for no other, which its slashes do not. */
  public static String keyOf(UnitPath unit) {
    return unit.names().size() == 1 ? unit.name() : String.join("\0", unit.names());
  }

  /** Returns whether the lines are the same, and no definitions give them different meanings. */
  public boolean sameContent(Section other) {
    return hash == other.hash
        && lineCount == other.lineCount
        && unit.equals(other.unit)
        && (sameContext(other) || syntax.context() == 0 || other.syntax.context() == 0);
  }

  /** Returns whether both were printed with the same definitions, or both with none. */
  public boolean sameContext(Section other) {
    return syntax.context() == other.syntax.context();
  }

  /** Returns whether this is part of a unit, or of one inside it. */
  public boolean isWithin(UnitPath path) {
    return path.isWhole() ? unit.isWhole() : unit.startsWith(path);
  }

  public Section shownAt(int depth) {
    return depth == shownIndent ? this : as(unit, depth);
  }

  /** Returns a new section for the same bytes. */
  public Section as(UnitPath name, int depth) {
    return new Section(name, source, syntax, offset, length, lineCount, hash, indent, depth);
  }

  /** Returns a section for the same bytes, which are read by another syntax. */
  public Section in(Syntax other) {
    return new Section(unit, source, other, offset, length, lineCount, hash, indent, shownIndent);
  }

  public List<String> lines() {
    return new Lines(List.of(this));
  }

  /** Returns the sections of one unit, moved left or right so that the first is at this depth. */
  public static List<Section> shownAt(List<Section> unit, int depth) {
    int shift = depth - unit.get(0).shownIndent;
    return shift == 0
        ? unit
        : unit.stream()
            .map(section -> section.shownAt(Math.max(0, section.shownIndent + shift)))
            .toList();
  }

  /** Gathers each outermost unit with those inside it. A section between units stands alone. */
  public static List<List<Section>> byUnit(List<Section> sections) {
    List<List<Section>> units = new ArrayList<>();
    for (int from = 0; from < sections.size(); ) {
      UnitPath unit = sections.get(from).unit;
      int to = from + 1;
      while (to < sections.size() && !unit.isWhole() && sections.get(to).isWithin(unit)) {
        to++;
      }
      units.add(to - from == sections.size() ? sections : sections.subList(from, to));
      from = to;
    }
    return units;
  }

  /** Returns whether two lists of sections are shown as the same text. */
  public static boolean same(List<Section> first, List<Section> second) {
    boolean same = first.size() == second.size();
    for (int i = 0; same && i < first.size(); i++) {
      same =
          first.get(i).sameContent(second.get(i))
              && first.get(i).shownIndent == second.get(i).shownIndent;
    }
    return same;
  }

  /** Like {@link #same}, and each pair was also printed with the same definitions. */
  public static boolean sameWithContext(List<Section> first, List<Section> second) {
    return same(first, second)
        && IntStream.range(0, first.size()).allMatch(i -> first.get(i).sameContext(second.get(i)));
  }

  /** Makes a section of lines that stand in no file. */
  public Section with(List<String> lines) {
    return of(
        unit,
        Source.of((String.join("\n", lines) + "\n").getBytes(UTF_8), source.origin()),
        syntax,
        shownIndent);
  }

  /** Makes a section of all the lines of a source, which must have some. */
  public static Section of(UnitPath unit, Source source, Syntax syntax, int indent) {
    Splitter whole =
        new Splitter(source, syntax) {
          @Override
          public void read(LineCursor line) {
            name(unit, indent);
            add(line);
          }
        };
    return whole.split().get(0);
  }
}
