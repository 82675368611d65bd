package dev.flipbook.dump.read.internal.format.flipbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Recent;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.Syntax;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a dump that {@link RunWriter} made from another compiler's log. The manifest says
 * how the log's reader cut each text, so nothing is guessed a second time.
 */
final class StoredListings {
  private final Function<String, Source> files;
  private final Map<String, Stored> byName = new HashMap<>();
  private final Map<List<String>, Syntax> syntaxes = new HashMap<>();
  private final Recent<Stored, List<Section>> recent = new Recent<>();

  /** A file's line in the manifest. */
  record Entry(String listing, String extent, List<Part> sections) {}

  /**
   * Some lines of a file.
   *
   * @param definitions the file that says what the abbreviations in them stand for, if any does
   */
  record Part(List<String> unit, int lines, int indent, String language, String definitions) {}

  StoredListings(Function<String, Source> files) {
    this.files = files;
  }

  void add(JsonNode line) {
    Entry entry = StoredJson.bind(line, Entry.class, "listing", "extent", "sections");
    if (entry.sections.stream().anyMatch(part -> part.lines < 1 || part.indent < 0)) {
      throw new IllegalArgumentException("a section has no lines, or a negative indent");
    }
    byName.put(entry.listing, new Stored(entry));
  }

  @Nullable Listing get(String file) {
    return byName.get(file);
  }

  private synchronized Syntax syntaxOf(Part part) {
    return syntaxes.computeIfAbsent(
        List.of(part.language, part.definitions),
        unused -> {
          Syntax syntax = StoredSyntax.named(part.language).make().get();
          Stored home = byName.get(part.definitions);
          if (home != null) {
            // Splitting gives a syntax its definitions.
            home.split(
                syntax, each -> each.unit.isEmpty() && each.definitions.equals(part.definitions));
          }
          return syntax;
        });
  }

  private final class Stored implements Listing {
    private final Entry entry;
    private final Extent extent;

    Stored(Entry entry) {
      this.entry = entry;
      this.extent = Extent.valueOf(entry.extent.toUpperCase(Locale.ROOT));
    }

    @Override
    public Extent extent() {
      return extent;
    }

    @Override
    public List<Section> sections() {
      return recent.get(this, this::read);
    }

    /** Most files hold one unit, and a question about another need not open them. */
    @Override
    public List<Section> sections(@Nullable Predicate<UnitPath> units) {
      return units == null
              || entry.sections.stream()
                  .anyMatch(part -> !part.unit.isEmpty() && units.test(UnitPath.of(part.unit)))
          ? Listing.super.sections(units)
          : List.of();
    }

    private List<Section> read() {
      List<Section> plain = split(Syntax.USUAL, any -> true);
      List<Part> parts = entry.sections;
      if (plain.size() != parts.size()
          || IntStream.range(0, parts.size())
              .anyMatch(i -> plain.get(i).lineCount() != parts.get(i).lines)) {
        throw changed();
      }
      List<Section> sections = new ArrayList<>(plain.size());
      for (int i = 0; i < plain.size(); i++) {
        sections.add(plain.get(i).in(syntaxOf(parts.get(i))));
      }
      return sections;
    }

    private List<Section> split(Syntax syntax, Predicate<Part> wanted) {
      Iterator<Part> parts = entry.sections.iterator();
      return new Splitter(files.apply(entry.listing), syntax) {
        private @Nullable Part part;
        private int left;

        @Override
        public void read(LineCursor line) {
          if (left == 0) {
            if (!parts.hasNext()) {
              throw changed();
            }
            Part next = parts.next();
            endSection();
            name(UnitPath.of(next.unit), next.indent);
            part = next;
            left = next.lines;
          }
          left--;
          if (wanted.test(Objects.requireNonNull(part))) {
            add(line);
          }
        }
      }.split();
    }

    private InputException changed() {
      return new InputException(
          files.apply(entry.listing).origin()
              + ": has other lines than the manifest says, so it was edited or is damaged");
    }
  }
}
