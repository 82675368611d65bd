package dev.flipbook.targets.hls;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.targets.hls.internal.design.Design;
import dev.flipbook.text.Subprocesses;
import dev.flipbook.text.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a task's C and Tcl, runs Vitis HLS on them, and reads its report. */
final class Vitis extends Synthesizer {
  private static final Path DEFAULT_WORK_PATH = Path.of("hls-work");

  private static final int LOG_LINES = 20;

  private final @Nullable Path program;

  Vitis(@Nullable Path program) {
    this.program = program;
  }

  @Override
  public String name() {
    return "vitis";
  }

  @Override
  void check() {
    locate();
  }

  private Path locate() {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    Stream<Path> candidates =
        program != null
            ? Stream.of(program)
            : Stream.of("vitis_hls", "vitis_hls.bat", "vitis-run", "vitis-run.bat")
                .flatMap(
                    name ->
                        Stream.of(path.split(File.pathSeparator, -1)).map(in -> Path.of(in, name)));
    String problem =
        program != null
            ? program + " is not a program that can be run"
            : "neither vitis_hls nor vitis-run is on the PATH; source Vitis's settings64.sh,"
                + " or use the synthesizer 'estimate', which needs nothing installed";
    return candidates
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .orElseThrow(() -> new FlipbookException(problem))
        .toAbsolutePath();
  }

  @Override
  ModulePerformance synthesize(Design design, @Nullable Path workPath, SynthesisConfig config)
      throws InterruptedException {
    Path tool = locate();
    try (TaskDirectory directory =
        TaskDirectory.open(
            design, workPath == null ? DEFAULT_WORK_PATH : workPath, config.timeout())) {
      return synthesizeIn(directory, tool, design, config);
    }
  }

  private static ModulePerformance synthesizeIn(
      TaskDirectory task, Path tool, Design design, SynthesisConfig config)
      throws InterruptedException {
    Path directory = task.path;
    String script = script(design.top(), config);
    Path stamp = directory.resolve(TaskDirectory.STAMP);
    Path log = directory.resolve(TaskDirectory.LOG);
    List<Path> reports = reports(directory, design.top());
    try {
      // Another version of the tool may have been put in the same place.
      String version = tool.toRealPath() + " " + Files.getLastModifiedTime(tool);
      String inputs = TaskDirectory.digest(version + "\n" + script + design.source());
      if (Files.isRegularFile(stamp)
          && Arrays.equals(Files.readAllBytes(stamp), inputs.getBytes(UTF_8))) {
        try {
          return read(reports);
        } catch (FlipbookException damaged) {
          // The last run's report is gone or broken, so make another.
        }
      }
      // With these gone, a report can only be this run's, whatever the clocks say.
      Files.deleteIfExists(stamp);
      Files.deleteIfExists(log);
      for (Path report : reports) {
        Files.deleteIfExists(report);
      }
      task.write(TaskDirectory.SCRIPT, script);
      try {
        run(tool, directory, log, config.timeout());
        ModulePerformance result = read(reports);
        TextFiles.write(stamp, inputs);
        return result;
      } catch (FlipbookException e) {
        throw new FlipbookException(e.getMessage() + "\n" + tail(log), e);
      }
    } catch (IOException e) {
      throw new FlipbookException(
          "can't run " + tool + " in " + directory + ": " + TextFiles.reason(e));
    }
  }

  private static String script(String top, SynthesisConfig config) {
    return String.format(
        Locale.ROOT,
        """
        open_project -reset project
        set_top %s
        add_files task.c
        open_solution -reset solution
        set_part %s
        create_clock -period %s
        set_clock_uncertainty %.3f
        csynth_design
        exit
        """,
        word(top),
        word(config.part()),
        config.clock(),
        config.clock() * config.uncertainty());
  }

  /** Returns text as one word of Tcl in which nothing is substituted. */
  private static String word(String text) {
    StringBuilder word = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean plain = c < 128 && (Character.isLetterOrDigit(c) || "_-.".indexOf(c) >= 0);
      word.append(plain ? c : "\\u" + HexFormat.of().toHexDigits(c));
    }
    return word.toString();
  }

  private static List<Path> reports(Path directory, String top) {
    List<Path> reports = new ArrayList<>();
    for (String solution : List.of("solution", "hls")) {
      Path folder = directory.resolve(TaskDirectory.PROJECT + "/" + solution + "/syn/report");
      reports.add(folder.resolve("csynth.xml"));
      reports.add(folder.resolve(top + "_csynth.xml"));
    }
    return reports;
  }

  private static ModulePerformance read(List<Path> reports) {
    HlsReport report =
        HlsReport.read(
            reports.stream()
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(
                    () ->
                        new FlipbookException("Vitis HLS ended with status 0 but left no report")));
    ModulePerformance top = report.top();
    // Vitis moves each pipelined loop into a module of its own, named after its parent.
    List<LoopPerformance> loops = new ArrayList<>(top.loops());
    report.modules().stream()
        .filter(module -> module.name().startsWith(top.name() + "_Pipeline_"))
        .forEach(module -> loops.addAll(module.loops()));
    return top.withLoops(loops);
  }

  private static void run(Path tool, Path directory, Path log, Duration timeout)
      throws IOException, InterruptedException {
    List<String> command =
        String.valueOf(tool.getFileName()).startsWith("vitis-run")
            ? List.of(tool.toString(), "--mode", "hls", "--tcl", TaskDirectory.SCRIPT)
            : List.of(tool.toString(), "-f", TaskDirectory.SCRIPT);
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    process.getOutputStream().close();
    if (!Subprocesses.endsWithin(process, timeout)) {
      throw new FlipbookException(
          "Vitis HLS was stopped at the timeout of " + timeout.toMillis() / 1000.0 + " s");
    } else if (process.exitValue() != 0) {
      throw new FlipbookException("Vitis HLS ended with status " + process.exitValue());
    }
  }

  private static String tail(Path log) throws IOException {
    List<String> lines = Subprocesses.tail(log, LOG_LINES);
    return lines.isEmpty()
        ? log + " is empty"
        : "the end of " + log + ":\n  " + String.join("\n  ", lines);
  }
}
