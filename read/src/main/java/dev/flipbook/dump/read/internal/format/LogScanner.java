package dev.flipbook.dump.read.internal.format;

import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into headers and dumps, and hands them to a {@link LogHistory}. */
public final class LogScanner {
  private static final int LINES_PER_REPORT = 1 << 19;

  private final LogHistory history;
  private final Source source;
  private @Nullable Header header;
  private @Nullable Splitter splitter;
  private long headerLine;

  private LogScanner(LogHistory history, Source source) {
    this.history = history;
    this.source = source;
  }

  public static History read(Source log, LogHistory history, Input input) {
    long cut =
        new LogScanner(history, log)
            .scan(null, done -> input.report("indexing, " + (done >> 20) + " MB read"));
    if (cut > 0) {
      input.notice("the log is cut off in the dump at line " + cut + "; read up to there");
    }
    return history.finish();
  }

  /** Reads files that each hold one dump of a log. Returns null if none does. */
  public static @Nullable History read(List<Path> files, LogHistory history, Input input) {
    for (int i = 0; i < files.size(); i++) {
      if (i % 1000 == 999) {
        input.report("indexing " + i + " of " + files.size() + " files");
      }
      Header named = history.enter(files.get(i));
      if (new LogScanner(history, input.dump(files.get(i))).scan(named, done -> {}) > 0) {
        input.notice(input.root().relativize(files.get(i)) + " is cut off, and was left out");
      }
    }
    History read = history.finish();
    if (read.steps().isEmpty()) {
      return null;
    }
    input.claim(files);
    return read;
  }

  /** Like {@link #read(List, LogHistory, Input)}, for files that may be from several runs. */
  public static @Nullable History readApart(List<Path> files, LogHistory history, Input input) {
    input.notice(Input.SHARED_NUMBERS);
    History read = read(files, history, input);
    for (RecordedStep step : read == null ? List.<RecordedStep>of() : read.steps()) {
      step.setBefore(null);
      step.setChanged(null);
    }
    return read;
  }

  /**
   * Reads to the end.
   *
   * @param named what the file's name says of the lines before any header
   * @param progress told how many bytes have been read, now and then
   * @return the number of the line from which the text is cut off, or 0 if it is whole
   */
  private long scan(@Nullable Header named, LongConsumer progress) {
    LineCursor line = new LineCursor(source);
    if (named != null) {
      start(named, line);
    }
    boolean ragged = false;
    long brokenHeader = 0;
    while (line.advance()) {
      if (line.number() % LINES_PER_REPORT == 0) {
        progress.accept(line.end());
      }
      Header next = history.header(line);
      if (next != null) {
        deliver();
        start(next, line);
      } else if (!line.isTerminated() && looksLikeHeader(line)) {
        brokenHeader = line.number();
      } else {
        if (splitter != null) {
          history.inspect(line);
          splitter.read(line);
          ragged = !line.isTerminated() && line.last() != '}';
        }
        if (line.last() != 0 && !ragged && (splitter == null || !splitter.knows(line))) {
          history.stray(line, source);
        }
      }
    }
    if (header != null && splitter != null && header.hasBody() && brokenHeader == 0) {
      if (splitter.isCutOff(ragged)) {
        return headerLine;
      }
    }
    deliver();
    return brokenHeader;
  }

  private static boolean looksLikeHeader(LineCursor line) {
    return line.startsWith("***")
        || line.has(2, "*")
        || line.startsWith("// -")
        || line.toString().matches("\\*+|// ");
  }

  private void start(Header next, LineCursor line) {
    history.startDump();
    header = next;
    headerLine = line.number();
    splitter = history.splitter(next, source);
    line.skip(next.length());
    if (line.length() > 0) {
      splitter.read(line);
    }
  }

  private void deliver() {
    if (header != null && splitter != null) {
      history.accept(header, splitter);
    }
  }
}
