package dev.flipbook.dump.read.internal.format.tvm;

import dev.flipbook.dump.read.internal.format.Format;
import dev.flipbook.dump.read.internal.format.Header;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.LogHistory;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.syntax.PythonSplitter;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What TVM's printing instruments and its {@code PrintIR} pass write. */
public final class TvmFormat implements Format {
  private static final Pattern HEADER =
      Pattern.compile(
          "(Before|After) Running Pass: (?:.*?pass name: (.*?)(?:,|opt_level|$)|.*?name=\"(.*?)\"|(.*))"
              + "|Print IR (before|after): (.*)"
              + "|(?:\\S+:\\d+: )?PrintIR\\((.*)\\):");

  @Override
  public String description() {
    return "a TVM log (PrintAfterAll, PrintBeforeAll, PassPrintingInstrument)";
  }

  @Override
  public @Nullable LogHistory readerFor(LineCursor line, Input input) {
    return headerOn(line) == null
        ? null
        : new LogHistory("TVM", input) {
          @Override
          protected @Nullable Header header(LineCursor next) {
            return headerOn(next);
          }

          @Override
          protected Splitter splitter(Header header, Source source) {
            return new PythonSplitter(source, true);
          }
        };
  }

  private static @Nullable Header headerOn(LineCursor line) {
    Matcher header = line.at(0) > ' ' ? HEADER.matcher(line.toString()) : null;
    if (header == null || !header.lookingAt()) {
      return null;
    }
    String pass =
        IntStream.of(2, 3, 4, 6, 7)
            .mapToObj(header::group)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow()
            .strip();
    boolean before = "Before".equals(header.group(1)) || "before".equals(header.group(5));
    return new Header(
        before ? Header.Kind.BEFORE : Header.Kind.AFTER,
        pass.isEmpty() ? "PrintIR" : pass,
        "",
        "",
        line.length());
  }
}
