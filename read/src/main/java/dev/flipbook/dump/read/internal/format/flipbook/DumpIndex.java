package dev.flipbook.dump.read.internal.format.flipbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Recent;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.Syntax;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.text.TextFiles;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is stored beside a dump: where its units are, and where in the source its lines come from.
 */
record DumpIndex(List<Unit> units, List<String> locations) {
  record Unit(String name, long line, long lines) {}

  static DumpIndex read(Path file) {
    try {
      JsonNode index = StoredJson.parse(TextFiles.read(file), file);
      index
          .path("units")
          .forEach(unit -> StoredJson.bind(unit, Unit.class, "name", "line", "lines"));
      return StoredJson.bind(index, DumpIndex.class);
    } catch (InputException | IllegalArgumentException e) {
      throw new InputException(file + ": is damaged; without it the dump is read as one text", e);
    }
  }

  /** Cuts a dump where the units are. It keeps every line. */
  Splitter splitter(Source source, Syntax syntax) {
    Map<Long, Unit> byFirstLine = new HashMap<>();
    units.forEach(unit -> byFirstLine.put(unit.line, unit));
    return new Splitter(source, syntax) {
      private long lastLine;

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
    };
  }

  /**
   * Returns a dump's bytes with the locations of its lines, which are read again when asked for.
   */
  static Source located(Source bytes, Path index) {
    return new Located(bytes, index);
  }

  private static final class Located implements Source {
    private final Source bytes;
    private final Path index;

    private static final Recent<Located, Table> TABLES = new Recent<>();

    private record Table(Map<Long, Integer> lineAt, List<String> locations) {}

    Located(Source bytes, Path index) {
      this.bytes = bytes;
      this.index = index;
    }

    @Override
    public @Nullable SourceLocation location(long offset, int line) {
      Table table = TABLES.get(this, this::load);
      int number = table.lineAt.getOrDefault(offset, table.locations.size()) + line;
      return number < table.locations.size()
          ? SourceLocation.parse(table.locations.get(number)).orElse(null)
          : null;
    }

    private Table load() {
      Map<Long, Integer> lineAt = new HashMap<>();
      for (LineCursor line = new LineCursor(bytes); line.advance(); ) {
        lineAt.put(line.start(), lineAt.size());
      }
      return new Table(lineAt, DumpIndex.read(index).locations);
    }

    @Override
    public void read(long position, ByteBuffer into) {
      bytes.read(position, into);
    }

    @Override
    public String origin() {
      return bytes.origin();
    }

    @Override
    public boolean isExact() {
      return true;
    }
  }
}
