package dev.flipbook.dump.read.internal.viewer;

import dev.flipbook.dump.read.internal.diff.Difference;
import dev.flipbook.dump.read.internal.listing.Listing;
import dev.flipbook.dump.read.internal.listing.Section;
import dev.flipbook.dump.read.internal.listing.Syntax;
import dev.flipbook.dump.read.internal.listing.Words;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.text.KeyDiff;
import dev.flipbook.text.LineDiff.Edit;
import java.util.ArrayList;
import java.util.Arrays;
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
  final Packed lines = new Packed();
  final Scans scans = new Scans();
  final Versions pieces = new Versions();
  final Versions texts = new Versions();
  final Map<String, Integer> units = new LinkedHashMap<>(Map.of("", 0));
  final List<Integer> pieceUnits = new ArrayList<>();
  final List<Integer> pieceContents = new ArrayList<>();

  private final RunView run;
  private final Map<Long, Integer> lineIds = new HashMap<>();
  private final Map<PieceKey, Integer> pieceIds = new HashMap<>();
  private final Map<PieceKey, Integer> contentIds = new HashMap<>();
  private final IdentityHashMap<Listing, Integer> textIds = new IdentityHashMap<>();
  private int lastText = -1;
  private long[] lastPieces = {};
  private boolean unsteadyNames;
  private boolean nestsByIndentation;

  private record PieceKey(String unit, long hash, int indent, long context) {
    PieceKey(Section section) {
      this(section.unit(), section.hash(), section.shownIndent(), section.syntax().context());
    }
  }

  Texts(RunView run) {
    this.run = run;
  }

  int unit(String name) {
    return units.computeIfAbsent(name, unused -> units.size());
  }

  boolean hasUnsteadyNames() {
    return unsteadyNames;
  }

  boolean nestsByIndentation() {
    return nestsByIndentation;
  }

  /**
   * Returns the id of a line that only has to be matched, so that its language is of no account.
   */
  int line(String text) {
    return line(text, Syntax.USUAL);
  }

  private int line(String text, Syntax syntax) {
    return lineIds.computeIfAbsent(
        key(text, syntax),
        unused -> {
          lines.line(text);
          scans.add(text, syntax);
          return lineIds.size();
        });
  }

  /** A line that uses an alias is another line wherever the alias stands for something else. */
  private static long key(String text, Syntax syntax) {
    long key = Words.hash(1, text, 0, text.length());
    String expanded = syntax.expanded(text);
    return expanded.equals(text) ? key : Words.hash(key, expanded, 0, expanded.length());
  }

  /** Returns a number that pieces share if only their depth differs. */
  int content(Section section) {
    return contentIds.computeIfAbsent(
        new PieceKey(section.unit(), section.hash(), 0, 0), unused -> contentIds.size());
  }

  int text(@Nullable Listing listing) {
    if (listing == null) {
      return -1;
    }
    return textIds.computeIfAbsent(listing, unused -> addText(run.sections(listing)));
  }

  private int addText(List<Section> sections) {
    int[] ids = sections.stream().mapToInt(this::piece).toArray();
    long[] keys = Arrays.stream(ids).asLongStream().toArray();
    List<Edit> edits = edits(lastPieces, keys);
    if (lastText < 0 || !edits.isEmpty()) {
      // A text that keeps nothing starts a new chain, so that a log's functions load at once.
      boolean keeps =
          edits.size() != 1 || edits.get(0).newTo() - edits.get(0).newFrom() < ids.length;
      lastText =
          keeps
              ? texts.add(lastText, edits, i -> ids[i])
              : texts.add(-1, all(ids.length), i -> ids[i]);
      lastPieces = keys;
    }
    return lastText;
  }

  private int piece(Section section) {
    Integer known = pieceIds.get(new PieceKey(section));
    return known != null ? known : addPiece(section, -1, all(section.lineCount()));
  }

  /** Stores a changed unit as edits to its old text. */
  void addEdited(Difference.Part part) {
    if (part.before().size() != 1 || part.after().size() != 1) {
      return;
    }
    Section section = part.after().get(0);
    if (!pieceIds.containsKey(new PieceKey(section))) {
      Section old = part.before().get(0);
      addPiece(section, piece(old), edits(keys(old), keys(section)));
    }
  }

  private int addPiece(Section section, int base, List<Edit> edits) {
    List<String> content = section.lines();
    Syntax syntax = section.syntax();
    unsteadyNames |= syntax.hasUnsteadyNames();
    nestsByIndentation |= syntax.nestsByIndentation();
    int id = pieces.add(base, edits, i -> line(content.get(i), syntax));
    pieceUnits.add(unit(section.unit()));
    pieceContents.add(content(section));
    pieceIds.put(new PieceKey(section), id);
    return id;
  }

  private static long[] keys(Section section) {
    return section.lines().stream().mapToLong(line -> key(line, section.syntax())).toArray();
  }

  private static List<Edit> edits(long[] old, long[] now) {
    return KeyDiff.gaps(KeyDiff.match(old, now), now.length);
  }

  private static List<Edit> all(int size) {
    return List.of(new Edit(0, 0, 0, size));
  }
}
