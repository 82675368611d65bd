package dev.flipbook.dump.read.internal.format.plain;

import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.read.format.DumpHeader;
import dev.flipbook.dump.read.format.LogFormat;
import dev.flipbook.dump.read.internal.format.Header;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.LogHistory;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Lines;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.syntax.FileSplitter;
import dev.flipbook.pipeline.UnitPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes steps of the dumps that a {@link LogFormat} finds. */
final class DescribedHistory extends LogHistory {
  private final LogFormat format;
  private final Map<Path, DumpHeader> files;

  /** The syntax that the format describes, or null if it leaves that to an extension. */
  private final @Nullable Syntax described;

  private String extension;
  private String program = "";
  private String nextProgram = "";
  private String dumpedProgram = "";

  DescribedHistory(LogFormat format, Map<Path, DumpHeader> files, Input input) {
    super(format.name(), input);
    this.format = format;
    this.files = files;
    this.extension = format.extension();
    this.described =
        format.renamable().isEmpty()
                && format.decoration().isEmpty()
                && format.controlFlow().isEmpty()
            ? null
            : new Syntax(format.renamable(), format.decoration(), format.controlFlow());
  }

  @Override
  protected Header enter(Path file) {
    extension =
        format.extension().isEmpty() ? FileSplitter.extension(Input.nameOf(file)) : extension;
    return convert(requireNonNull(files.get(file)), 0);
  }

  @Override
  protected @Nullable Header header(LineCursor line) {
    return format.header(line.toString()).map(said -> convert(said, line.length())).orElse(null);
  }

  private Header convert(DumpHeader said, int length) {
    nextProgram = said.input().isEmpty() ? nextProgram : said.input();
    Header.Kind kind =
        switch (said.kind()) {
          case BEFORE -> Header.Kind.BEFORE;
          case AFTER -> Header.Kind.AFTER;
          case BOTH -> Header.Kind.BOTH;
          case UNCHANGED -> Header.Kind.UNCHANGED;
          case START -> Header.Kind.START;
          case OTHER -> Header.Kind.IGNORED;
        };
    return new Header(kind, said.pass(), "", said.unit(), length);
  }

  @Override
  protected boolean isChatter(String line) {
    return format.isChatter(line);
  }

  @Override
  protected Splitter splitter(Header header, Source source) {
    dumpedProgram = nextProgram;
    return split(header, source);
  }

  private Splitter split(Header header, Source source) {
    return new DescribedSplitter(
        format, header, source, described != null ? described : FileSplitter.syntaxOf(extension));
  }

  @Override
  protected void accept(Header header, Splitter splitter) {
    if (!dumpedProgram.equals(program) && !program.isEmpty()) {
      restart();
    }
    program = dumpedProgram;
    DescribedSplitter dump = (DescribedSplitter) splitter;
    List<Section> sections = dump.finish();
    switch (header.kind()) {
      case IGNORED -> {}
      case START -> Optional.ofNullable(share(dump.extent(), sections)).ifPresent(this::observe);
      case BOTH ->
          record(header, dump.unit(), side(header, sections, true), side(header, sections, false))
              .setChanged(true);
      default -> record(header, dump.unit(), share(dump.extent(), sections));
    }
    if (!header.unit().isEmpty() && !steps.isEmpty()) {
      doubt(UnitPath.WHOLE, "may include the work of earlier passes on single units");
    }
  }

  private @Nullable Listing side(Header header, List<Section> dump, boolean before) {
    List<String> lines = format.side(List.copyOf(new Lines(dump)), before);
    if (lines.isEmpty()) {
      return null;
    }
    Splitter side =
        split(
            new Header(Header.Kind.AFTER, header.pass(), "", header.unit(), 0), input.store(lines));
    List<Section> sections = side.split();
    return share(side.extent(), sections);
  }

  /** A unit that the last whole dump did not show apart must not come on top of it. */
  @Override
  protected void observe(Listing listing) {
    if (listing.extent() == Extent.UNITS
        && state.isWhole()
        && state.get(listing.sections().get(0).unit()).isEmpty()) {
      forget();
    }
    super.observe(listing);
  }

  @Override
  protected void findInput(RecordedStep step, Listing output) {
    if (output.extent() == Extent.UNITS
        || state.isWhole()
        || output.sections().stream().anyMatch(s -> !s.unit().isWhole())) {
      super.findInput(step, output);
    }
  }
}
