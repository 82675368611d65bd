package dev.flipbook.dump.read;

import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into headers and dumps, and hands them to a {@link LogHistory}. */
final class LogScanner {
  private static final int LINES_PER_REPORT = 1 << 19;
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private final LogHistory history;
  private final Source source;
  private @Nullable Header header;
  private @Nullable Splitter splitter;
  private long headerLine;

  LogScanner(LogHistory history, Source source) {
    this.history = history;
    this.source = source;
  }

  /**
   * Reads to the end.
   *
   * @param progress told how many bytes have been read, now and then
   * @return the number of the line from which the text is cut off, or 0 if it is whole
   */
  long scan(Line line, LongConsumer progress) throws IOException {
    boolean ragged = false;
    long brokenHeader = 0;
    while (line.advance()) {
      if (line.number() == 1 && line.startsWith(BYTE_ORDER_MARK)) {
        line.skip(BYTE_ORDER_MARK.length());
      }
      if (line.number() % LINES_PER_REPORT == 0) {
        progress.accept(line.end());
      }
      Header next = Header.of(line);
      if (next != null) {
        deliver();
        start(next, line);
      } else if (!line.isTerminated() && looksLikeHeader(line)) {
        brokenHeader = line.number();
      } else if (splitter != null) {
        splitter.read(line);
        ragged = !line.isTerminated() && line.last() != '}';
      }
    }
    if (header != null && splitter != null && hasBody(header) && brokenHeader == 0) {
      boolean openEnded = !header.mlir() && splitter.extent() != Listing.Extent.UNITS;
      if (splitter.isUnfinished() || (ragged && openEnded) || holdsNothing(splitter)) {
        return headerLine;
      }
    }
    deliver();
    return brokenHeader;
  }

  private static boolean holdsNothing(Splitter splitter) {
    return splitter.extent() != Listing.Extent.WHOLE
        && splitter.finish().stream().allMatch(section -> section.unit().isEmpty());
  }

  private static boolean looksLikeHeader(Line line) {
    return line.startsWith("*") || line.has(2, "*") || line.startsWith("// ");
  }

  private static boolean hasBody(Header header) {
    return switch (header.kind()) {
      case START, BEFORE, AFTER, FAILED -> true;
      default -> false;
    };
  }

  private void start(Header next, Line line) {
    header = next;
    headerLine = line.number();
    splitter =
        next.mlir() ? new MlirSplitter(source) : new LlvmSplitter(source, history.functionOf(next));
    line.skip(next.length());
    if (line.length() > 0) {
      splitter.read(line);
    }
  }

  private void deliver() {
    if (header != null && splitter != null) {
      history.add(header, splitter.extent(), hasBody(header) ? splitter.finish() : List.of());
    }
  }
}
