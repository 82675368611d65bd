package dev.flipbook.dump.read.internal.format.plain;

import dev.flipbook.dump.read.format.LogFormat;
import dev.flipbook.dump.read.internal.format.Format;
import dev.flipbook.dump.read.internal.format.Header;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.LogHistory;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.Syntax;
import dev.flipbook.pipeline.UnitPath;
import org.jspecify.annotations.Nullable;

/** Reads a log as a user's {@link LogFormat} describes it. */
public record DescribedLog(LogFormat format) implements Format {
  @Override
  public String description() {
    return "a log of " + format.name();
  }

  @Override
  public @Nullable LogHistory readerFor(LineCursor line, Input input) {
    if (format.header(line.toString()).isEmpty()) {
      return null;
    }
    Syntax syntax = new Syntax(format.renamable(), format.decoration(), format.controlFlow());
    return new LogHistory(format.name(), input) {
      @Override
      protected @Nullable Header header(LineCursor next) {
        return format
            .header(next.toString())
            .map(
                said ->
                    new Header(
                        said.isBefore() ? Header.Kind.BEFORE : Header.Kind.AFTER,
                        said.pass(),
                        "",
                        said.unit(),
                        next.length()))
            .orElse(null);
      }

      @Override
      protected Splitter splitter(Header header, Source source) {
        return new DescribedSplitter(format, header.unit(), source, syntax);
      }

      @Override
      protected void accept(Header header, Splitter dump) {
        record(header, ((DescribedSplitter) dump).unit(), share(dump.extent(), dump.finish()));
        if (!header.unit().isEmpty()) {
          doubt(UnitPath.WHOLE, "may include the work of earlier passes on single units");
        }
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
    };
  }
}
