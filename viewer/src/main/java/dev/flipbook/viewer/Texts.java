package dev.flipbook.viewer;

import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.Words;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.LineDiff.Edit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The texts of a run; {@code model.js} reads them. Each different line is stored once. A piece,
 * which is one text of one unit, is edits to an earlier piece's list of lines. A text is edits to
 * an earlier text's list of pieces.
 */
final class Texts {
  /** The traits of a piece, which come from the dump that it is part of. */
  private static final int UNSTEADY_NAMES = 1;

  private static final int EXACT_LINE_ENDS = 2;
  private static final int DEFINITIONS = 4;

  final Packed lines = new Packed();
  final Spans spans;
  final Versions pieces = new Versions();
  final Versions.Series texts = new Versions.Series();
  final Map<UnitPath, Integer> units = new LinkedHashMap<>(Map.of(UnitPath.WHOLE, 0));
  final List<Integer> pieceUnits = new ArrayList<>();
  final List<Integer> pieceContents = new ArrayList<>();
  final List<Integer> pieceTraits = new ArrayList<>();

  private final RunView run;
  private final Ids lineIds = new Ids();
  private final Map<PieceKey, Integer> pieceIds = new HashMap<>();
  private final Map<PieceKey, Integer> contentIds = new HashMap<>();
  private final IdentityHashMap<Listing, Integer> textIds = new IdentityHashMap<>();
  private List<Section> lastPieced = List.of();
  private int[] lastPiecedIds = {};

  record PieceKey(UnitPath unit, long hash, int indent, long context) {
    PieceKey(Section section) {
      this(section.unit(), section.hash(), section.shownIndent(), section.syntax().context());
    }

    static PieceKey ofContent(Section section) {
      return new PieceKey(section.unit(), section.hash(), 0, 0);
    }
  }

  Texts(RunView run) {
    this.run = run;
    this.spans = new Spans(run.mask());
  }

  int unit(UnitPath path) {
    return units.computeIfAbsent(path, unused -> units.size());
  }

  /**
   * Returns the id of a line that only has to be matched, so that its language is of no account.
   */
  int line(String text) {
    return line(text, Syntax.USUAL);
  }

  private int line(String text, Syntax syntax) {
    int count = lineIds.count();
    int id = lineIds.of(key(text, syntax));
    if (id == count) {
      lines.line(text);
      spans.add(text, syntax);
    }
    return id;
  }

  /** A line that uses an alias is another line wherever the alias stands for something else. */
  private static long key(String text, Syntax syntax) {
    long key = Words.hash(1, text, 0, text.length());
    String expanded = syntax.expanded(text);
    return expanded.equals(text) ? key : Words.hash(key, expanded, 0, expanded.length());
  }

  /** Returns a number that pieces share if only their depth differs. */
  int content(Section section) {
    return contentIds.computeIfAbsent(PieceKey.ofContent(section), unused -> contentIds.size());
  }

  int text(@Nullable Listing listing) {
    if (listing == null) {
      return -1;
    }
    return textIds.computeIfAbsent(listing, unused -> addText(run.sections(listing)));
  }

  /** Returns the id of a text that was pieced together, and is much like the last such. */
  int pieced(List<Section> sections) {
    int[] ids = new int[sections.size()];
    for (int i = 0; i < ids.length; i++) {
      Section section = sections.get(i);
      if (i < lastPiecedIds.length && section.equals(lastPieced.get(i))) {
        ids[i] = lastPiecedIds[i];
        continue;
      }
      // A unit that was printed alone is a new piece at the depth that it has in the whole.
      if (!pieceIds.containsKey(new PieceKey(section))) {
        lastPieced.stream()
            .filter(old -> old.unit().equals(section.unit()))
            .findFirst()
            .ifPresent(old -> addEdited(old, section));
      }
      ids[i] = piece(section);
    }
    lastPieced = sections;
    lastPiecedIds = ids;
    return texts.add(ids);
  }

  private int addText(List<Section> sections) {
    return texts.add(sections.stream().mapToInt(this::piece).toArray());
  }

  int piece(Section section) {
    Integer known = pieceIds.get(new PieceKey(section));
    return known != null ? known : addPiece(section, -1, Versions.all(section.lineCount()));
  }

  /** Stores a changed unit as edits to its old text. */
  void addEdited(Difference.Part part) {
    if (part.before().size() == 1 && part.after().size() == 1) {
      addEdited(part.before().get(0), part.after().get(0));
    }
  }

  private void addEdited(Section old, Section section) {
    if (!pieceIds.containsKey(new PieceKey(section))) {
      addPiece(section, piece(old), Versions.edits(keys(old), keys(section)));
    }
  }

  private int addPiece(Section section, int base, List<Edit> edits) {
    List<String> content = section.lines();
    Syntax syntax = section.syntax();
    int id = pieces.add(base, edits, i -> line(content.get(i), syntax));
    pieceUnits.add(unit(section.unit()));
    pieceContents.add(content(section));
    pieceTraits.add(
        (syntax.hasUnsteadyNames() ? UNSTEADY_NAMES : 0)
            | (section.source().isExact() ? EXACT_LINE_ENDS : 0)
            | (syntax.context() != 0 ? DEFINITIONS : 0));
    pieceIds.put(new PieceKey(section), id);
    return id;
  }

  private static long[] keys(Section section) {
    return section.lines().stream().mapToLong(line -> key(line, section.syntax())).toArray();
  }
}
