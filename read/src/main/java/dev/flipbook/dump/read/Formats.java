package dev.flipbook.dump.read;

import dev.flipbook.dump.internal.Layout;
import dev.flipbook.dump.read.format.LogFormat;
import dev.flipbook.dump.read.internal.format.Format;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.LogHistory;
import dev.flipbook.dump.read.internal.format.LogScanner;
import dev.flipbook.dump.read.internal.format.RemarkFile;
import dev.flipbook.dump.read.internal.format.flipbook.FlipbookFormat;
import dev.flipbook.dump.read.internal.format.gcc.GccFormat;
import dev.flipbook.dump.read.internal.format.llvm.LlvmFormat;
import dev.flipbook.dump.read.internal.format.mlir.MlirFormat;
import dev.flipbook.dump.read.internal.format.plain.DescribedLog;
import dev.flipbook.dump.read.internal.format.plain.NumberedFiles;
import dev.flipbook.dump.read.internal.format.plain.PatternFormat;
import dev.flipbook.dump.read.internal.format.tools.GoDumps;
import dev.flipbook.dump.read.internal.format.tools.KotlinDumps;
import dev.flipbook.dump.read.internal.format.tools.MirFiles;
import dev.flipbook.dump.read.internal.format.tools.ScalacLog;
import dev.flipbook.dump.read.internal.format.tools.SparkLog;
import dev.flipbook.dump.read.internal.format.tools.XlaFiles;
import dev.flipbook.dump.read.internal.format.tvm.TvmFormat;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of formats. The first that recognises a run reads it. */
final class Formats {

  private static final int DEEPEST_RUN = 3;

  private final List<Format> formats;
  private final @Nullable LogFormat chosen;
  private final Input input;

  /** Uses the chosen format alone, or else users' formats and then the built-in ones. */
  Formats(Input input, @Nullable LogFormat chosen) {
    this.input = input;
    this.chosen = chosen;
    try {
      this.formats =
          chosen != null
              ? List.of(new DescribedLog(chosen))
              : Stream.concat(
                      ServiceLoader.load(LogFormat.class).stream()
                          .map(service -> new DescribedLog(service.get())),
                      builtIn())
                  .toList();
    } catch (ServiceConfigurationError e) {
      throw new InputException("can't load a log format: " + e.getMessage(), e);
    }
  }

  /** Makes the built-in formats anew, since some remember the headers that they have seen. */
  private static Stream<Format> builtIn() {
    return Stream.of(
        new FlipbookFormat(),
        new LlvmFormat(),
        new MlirFormat(),
        new GccFormat(),
        new TvmFormat(),
        new DescribedLog(new MirFiles()),
        new DescribedLog(new GoDumps()),
        new DescribedLog(new XlaFiles()),
        new DescribedLog(new KotlinDumps()),
        new DescribedLog(new ScalacLog()),
        new DescribedLog(new SparkLog()),
        new NumberedFiles());
  }

  /** Returns the dump directories below a directory that is no run itself. */
  static List<Path> runsIn(Path directory) {
    if (!Files.isDirectory(directory) || Files.exists(directory.resolve(Layout.MANIFEST))) {
      return List.of();
    }
    return runsBelow(directory, DEEPEST_RUN);
  }

  private static List<Path> runsBelow(Path directory, int depth) {
    try (Stream<Path> entries = Files.list(directory)) {
      List<Path> all = entries.sorted().toList();
      if (all.stream()
          .anyMatch(path -> Layout.isDumpName(Input.nameOf(path)) && Files.isRegularFile(path))) {
        return List.of();
      }
      return all.stream()
          .filter(path -> depth > 0 && Files.isDirectory(path) && Files.isReadable(path))
          .flatMap(
              path ->
                  Files.exists(path.resolve(Layout.MANIFEST))
                      ? Stream.of(path)
                      : runsBelow(path, depth - 1).stream())
          .toList();
    } catch (IOException e) {
      throw Source.unreadable(directory, e);
    }
  }

  History read() {
    input.enterArchive();
    History history = Files.isDirectory(input.root()) ? readDirectory() : readLog();
    if (chosen instanceof PatternFormat pattern && pattern.assumedAfter()) {
      input.notice(
          "each dump is taken to follow its pass, though its header sounds otherwise; if dumps precede it, every change is given to the next pass. Say which with --dumps before or --dumps after");
    }
    return history;
  }

  private History readDirectory() {

    for (Format format : formats) {
      input.startReading();
      History history = format.readDirectory(input);
      if (history != null) {
        input.noticeUnclaimed();
        return history;
      }
    }
    if (chosen != null) {
      throw new InputException(
          input.given()
              + ": is a directory, and no file in it is a dump of "
              + chosen.name()
              + "; --header describes a log, and --files a directory");
    }
    List<Path> runs = runsIn(input.root());
    if (!runs.isEmpty()) {
      throw new InputException(
          input.given()
              + ": holds "
              + (runs.size() == 1 ? "a run; name it: " : runs.size() + " runs; name one, such as ")
              + runs.get(0));
    }
    throw notARun("holds no dump, so it is not a run");
  }

  private History readLog() {
    Source log = input.log(input.root());
    LineCursor line = new LineCursor(log);
    while (line.advance()) {
      for (Format format : formats) {
        LogHistory reader = format.readerFor(line, input);
        if (reader != null) {
          return LogScanner.read(format.untangled(log), reader, input);
        }
      }
      if (line.number() == 1) {
        try {
          TextFiles.requireText(line.toString(), input.given().toString());
        } catch (InputException binary) {
          throw withFormats(String.valueOf(binary.getMessage()));
        }
      }
    }
    if (chosen != null) {
      throw new InputException(input.given() + ": no line is a header of " + chosen.name());
    }
    List<PassRemark> remarks = RemarkFile.read(log, input);
    if (!remarks.isEmpty()) {
      return new History("remarks", List.of()).withRemarks(remarks);
    }
    throw notARun(
        line.end() == 0
            ? "is empty; LLVM and MLIR print to standard error, so save it with 2>"
            : "has no line such as *** IR Dump After, so it is not a run");
  }

  private InputException notARun(String cause) {
    return withFormats(input.given() + ": " + cause);
  }

  private InputException withFormats(String problem) {
    StringJoiner message =
        new StringJoiner("\n  ").add(problem + ". These are understood, zipped or not:");
    formats.forEach(format -> message.add(format.description()));
    return new InputException(
        message
            .add("any other log, with --header, and any other directory, with --files")
            .toString());
  }
}
