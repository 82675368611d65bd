package dev.flipbook.dump.read.internal.format.flipbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.Syntax;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.TextFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Cuts a dump where its index says that the units are. It keeps every line. */
final class IndexedSplitter extends Splitter {
  private final Map<Long, Unit> byFirstLine = new HashMap<>();
  private long lastLine;

  record Unit(String name, long line, long lines) {}

  IndexedSplitter(Path index, Source source, Syntax syntax) {
    super(source, syntax);
    try {
      for (JsonNode element : StoredJson.parse(TextFiles.read(index), index).path("units")) {
        Unit unit = StoredJson.bind(element, Unit.class, "name", "line", "lines");
        byFirstLine.put(unit.line, unit);
      }
    } catch (InputException | IllegalArgumentException e) {
      throw new InputException(index + ": is damaged; without it the dump is read as one text", e);
    }
  }

  @Override
  public void read(LineCursor line) {
    Unit unit = byFirstLine.get(line.number());
    if (unit != null) {
      endSection();
      name(unit.name, 0);
      lastLine = line.number() + unit.lines - 1;
    }
    add(line);
    if (line.number() == lastLine) {
      endSection();
    }
  }
}
