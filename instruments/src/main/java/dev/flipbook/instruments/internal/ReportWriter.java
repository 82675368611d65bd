package dev.flipbook.instruments.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import dev.flipbook.text.PathTemplate;
import dev.flipbook.text.Terminal;
import dev.flipbook.text.TextFiles;
import dev.flipbook.text.WatchLog;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes the report of another instrument when its run ends: to a file if {@code report} names one,
 * and otherwise to standard error.
 */
final class ReportWriter implements PassInstrument {
  static final String KEY = "report";

  private final String kind;
  private final Flags flags;
  private final Supplier<String> text;
  private final AtomicBoolean anyNamedRun;
  private final @Nullable Path file;
  private final PassInstrument collector;
  private volatile boolean anyStep;

  /**
   * Prepares a report.
   *
   * @param kind the key that asked for it
   * @param anyNamedRun shared by the reports of this kind, one for the process and one for each
   *     named run
   */
  ReportWriter(
      String kind,
      Flags flags,
      PassInstrument collector,
      Supplier<String> text,
      AtomicBoolean anyNamedRun) {
    this.kind = kind;
    this.flags = flags;
    this.collector = collector;
    this.text = text;
    this.anyNamedRun = anyNamedRun;
    this.file = flags.value(KEY, Path::of).orElse(null);
  }

  @Override
  public Needs needs() {
    return collector.needs();
  }

  @Override
  public void enterContext(PassContext context) {
    if (context.name().isPresent()) {
      anyNamedRun.set(true);
    }
  }

  // The instruments that have a report use these three hooks and no others.

  @Override
  public void afterPass(Step step, IrView ir) {
    sawStep();
    collector.afterPass(step, ir);
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    sawStep();
    collector.passFailed(step, cause);
  }

  @Override
  public void afterAnalysis(Step step, AnalysisUse use) {
    collector.afterAnalysis(step, use);
  }

  private void sawStep() {
    if (!anyStep) {
      anyStep = true;
    }
  }

  @Override
  public void exitContext(PassContext context) {
    if (!anyStep && anyNamedRun.get()) {
      return; // As in a server, where every step was in some run that had its own report.
    }
    write(withHeading(context, text.get()), kind, flags, context);
  }

  /** Sends a text where the report of this kind goes. */
  static void write(String report, String kind, Flags flags, PassContext context) {
    Path file = flags.value(KEY, Path::of).orElse(null);
    System.err.flush();
    if (file == null && !flags.isFromOutside(kind)) {
      Terminal.ERR.print(report);
    } else if (file == null) {
      Terminal.ERR.printDirectly(report);
    } else {
      append(PathTemplate.fill(file, context.name()), report);
    }
  }

  private String withHeading(PassContext context, String report) {
    Optional<String> name = context.name();
    if (flags.has("json")) {
      return name.map(
                  run ->
                      "{\"run\":" + Json.write(run) + "," + Json.write(kind) + ":" + report + "}")
              .orElse(report)
          + "\n";
    }
    if (file == null) {
      return name.map(run -> "run " + Labels.oneLine(run) + ":\n").orElse("") + report;
    }
    String of = name.map(run -> "run " + Labels.oneLine(run) + " in ").orElse("");
    return kind + " of " + of + "process " + ProcessHandle.current().pid() + ":\n" + report;
  }

  /** One write to the file's end, so that the reports of several processes don't mix. */
  private static void append(Path file, String report) {
    try {
      Path directory = file.toAbsolutePath().getParent();
      if (directory != null && !Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      try (OutputStream out =
          Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
        out.write(report.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new FlipbookException(file + ": can't write: " + TextFiles.reason(e));
    }
    WatchLog.add(KEY, file);
  }
}
