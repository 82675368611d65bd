package dev.flipbook.viewer;

import dev.flipbook.listing.Lines;
import dev.flipbook.listing.Matching;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.text.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The source location of each line, and the source that those name; {@code places.js} reads it. */
final class Places implements Identities.Listener {
  /** Each place, from 1: its file, its line, its column, and the place of its call or 0. */
  private final Packed table = new Packed();

  private final PieceLists lists = new PieceLists();
  private final Map<List<Integer>, Integer> ids = new HashMap<>();
  private final Map<String, NamedFile> files = new LinkedHashMap<>();
  private final Texts texts;

  private record NamedFile(int id, SortedSet<Integer> lines) {}

  Places(Texts texts) {
    this.texts = texts;
  }

  @Override
  public void copied(Section piece, Section twin) {
    lists.share(texts.piece(piece), texts.piece(twin));
  }

  @Override
  public void traced(Section piece, @Nullable Section base, @Nullable Matching matching) {
    Lines lines = new Lines(List.of(piece));
    int[] places = new int[lines.size()];
    Arrays.setAll(places, line -> of(lines.location(line)));
    if (Arrays.stream(places).anyMatch(place -> place != 0)) {
      lists.add(texts.piece(piece), base == null ? -1 : texts.piece(base), places);
    }
  }

  /** Returns the id of a place, or 0. Line 0 is a compiler's way to say that there is no line. */
  int of(@Nullable SourceLocation location) {
    List<SourceLocation> chain = location == null ? List.of() : location.chain();
    int id = 0;
    for (int i = chain.size() - 1; i >= 0; i--) {
      SourceLocation place = chain.get(i);
      if (place.line() > 0 && !place.file().isEmpty()) {
        NamedFile file =
            files.computeIfAbsent(
                place.file(), unused -> new NamedFile(files.size(), new TreeSet<>()));
        file.lines.add(place.line());
        List<Integer> members = List.of(file.id, place.line(), place.column(), id);
        Integer known = ids.putIfAbsent(members, ids.size() + 1);
        if (known == null) {
          members.forEach(table::number);
        }
        id = known == null ? ids.size() : known;
      }
    }
    return id;
  }

  Map<String, byte[]> finish(SourceFiles sources) {
    Packed described = new Packed();
    files.forEach((name, file) -> described.line(Json.write(describe(name, file, sources))));
    Map<String, byte[]> parts = new HashMap<>(lists.finish("place"));
    parts.put("places", table.finish());
    parts.put("files", described.finish());
    return parts;
  }

  /** A line is its number and its text, which is null if the file does not give it. */
  private static Map<String, @Nullable Object> describe(
      String name, NamedFile file, SourceFiles sources) {
    SourceFiles.Text text = sources.read(name);
    SortedSet<Integer> numbers = new TreeSet<>(file.lines);
    for (int line = 1; sources.areWhole() && line <= text.lines().size(); line++) {
      numbers.add(line);
    }
    List<List<@Nullable Object>> lines = new ArrayList<>();
    for (int number : numbers) {
      lines.add(
          Arrays.asList(
              number, number <= text.lines().size() ? text.lines().get(number - 1) : null));
    }
    boolean tooShort = text.fault().isEmpty() && file.lines.last() > text.lines().size();
    return Json.object(
        "name", name,
        "lines", lines,
        "fault",
            tooShort ? "it lacks lines that the run names, so it may have changed" : text.fault());
  }
}
