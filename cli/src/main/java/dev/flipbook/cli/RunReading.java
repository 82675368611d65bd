package dev.flipbook.cli;

import dev.flipbook.driver.Plugins;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Json;
import dev.flipbook.text.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands that read a run have in common. */
final class RunReading implements AutoCloseable {
  static final String RUN = "A dump directory or a compiler's print log, zipped or not.";
  static final String STEP = "A number, a pass name, or one occurrence such as dce#2 or dce#2@f.";
  private static final int MOST_SUGGESTED = 2000;

  @Option(
      names = "--unit",
      paramLabel = "REGEX",
      description = "Only the functions or units with a matching name.")
  private List<String> units = new ArrayList<>();

  @Option(
      names = "--header",
      paramLabel = "REGEX",
      description =
          "Read any compiler's log: a matching line starts a dump, and the groups (?<pass>...) and (?<unit>...) name it.")
  private @Nullable String header;

  @Option(
      names = "--files",
      paramLabel = "REGEX",
      description =
          "Read any compiler's directory: a file with a matching name is a dump. The groups are as for --header, and (?<number>...) gives the order.")
  private @Nullable String files;

  @Option(
      names = "--dumps",
      paramLabel = "before|after",
      description =
          "Whether the dumps of --header or --files come before their pass. Default: after.")
  private @Nullable String side;

  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "Load more formats of logs from a jar or a directory of classes.")
  private List<String> plugins = new ArrayList<>();

  @Option(
      names = "--remarks-from",
      paramLabel = "FILE",
      description = "Add the remarks of LLVM's optimization record, or of GCC's -fopt-info.")
  private List<Path> records = new ArrayList<>();

  @Mixin private Encoding encoding;

  private final Progress progress = new Progress();
  private final List<Run> runs = new ArrayList<>();

  Run open(Path path) {
    Run run = openForRemarks(path);
    if (run.steps().isEmpty() && run.remarks().findAny().isPresent()) {
      throw new InputException(path + ": holds remarks and no IR; 'flipbook remarks' lists them");
    }
    return run;
  }

  /** Opens one of many runs, on any thread. The caller closes it, and reports its notices. */
  Run openQuietly(Path path) {
    Run run = Run.builder(path).charset(encoding.charset()).open();
    return filter().map(run::onlyUnits).orElse(run);
  }

  private Optional<Predicate<String>> filter() {
    return units.stream().map(RunReading::unitFilter).reduce(Predicate::or);
  }

  /** Returns the one unit of a run that a name stands for. */
  static String unitNamed(Run run, String name) {
    List<String> units = run.units().toList();
    List<String> found =
        units.contains(name) ? List.of(name) : units.stream().filter(unitFilter(name)).toList();
    if (found.size() != 1) {
      throw new InputException(
          (found.isEmpty() ? "no unit matches '" : "several units match '")
              + name
              + "'"
              + InputException.hint(name, found.isEmpty() ? units : found));
    }
    return found.get(0);
  }

  void showProgress(String status) {
    progress.show(status);
  }

  /** Like {@link #open}, but a file of remarks alone will do. */
  Run openForRemarks(Path path) {
    Optional<Predicate<String>> filter = filter();
    Plugins.install(plugins);
    Run.Builder reader = Run.builder(path).charset(encoding.charset()).progress(progress::show);
    records.forEach(reader::remarks);
    Run whole = describe(reader).open();
    runs.add(whole);
    clearProgress();
    whole.notices().forEach(notice -> System.err.println("warning: " + path + ": " + notice));
    Run run = filter.map(whole::onlyUnits).orElse(whole);
    if (filter.isPresent()
        && run.remarks().findAny().isEmpty()
        && run.units().findAny().isEmpty()
        && run.steps().stream().allMatch(step -> step.unit().isEmpty())) {
      throw new InputException(
          path + ": no unit matches '" + String.join("' or '", units) + "'" + unitHint(whole));
    }
    return run;
  }

  private Run.Builder describe(Run.Builder reader) {
    if (header != null && files != null) {
      throw new InputException(
          "--header describes a log and --files a directory; give one of them");
    }
    if (side != null && (!side.matches("before|after") || (header == null && files == null))) {
      throw new InputException("--dumps takes before or after, and goes with --header or --files");
    }
    Optional.ofNullable(header).ifPresent(regex -> reader.header(Regexes.compile(regex, 0)));
    Optional.ofNullable(files).ifPresent(regex -> reader.files(Regexes.compile(regex, 0)));
    return side == null ? reader : reader.dumpsBefore(side.equals("before"));
  }

  /** Returns the step that a selector names; of several, the first. */
  static RunStep step(Run run, String selector) {
    List<RunStep> steps = run.select(selector);
    if (steps.size() > 1) {
      System.err.println(
          "note: '"
              + selector
              + "' names "
              + steps.size()
              + " steps; this is the first, "
              + steps.get(0)
              + ". Choose another by its number, by PASS#N@UNIT or with --unit.");
    }
    return steps.get(0);
  }

  /** Makes the error for a step whose IR the run does not hold. */
  static FlipbookException noIr(RunStep step, String side) {
    String cause =
        step.failure()
            .map(failure -> "it failed: " + failure)
            .or(step::note)
            .orElse("it was not printed");
    return new FlipbookException("the run has no IR " + side + " " + step + "; " + cause);
  }

  /** Returns the members that name a step in a JSON report. */
  static Map<String, @Nullable Object> json(RunStep step) {
    return Json.object(
        "step", step.number() < 0 ? null : step.number(),
        "pass", step.name(),
        "unit", step.unit(),
        "occurrence", step.occurrence());
  }

  /** Prints a JSON array with an element on each line, without holding it all. */
  static void printArray(Stream<?> elements) {
    String[] separator = {"\n"};
    System.out.print("[");
    elements.forEachOrdered(
        element -> {
          System.out.print(separator[0] + Json.write(element));
          separator[0] = ",\n";
        });
    System.out.println("\n]");
  }

  void clearProgress() {
    progress.close();
  }

  @Override
  public void close() {
    clearProgress();
    runs.forEach(Run::close);
  }

  /**
   * A name such as {@code f(int)} is accepted as it is written too, and a mangled one by its source
   * name.
   */
  private static Predicate<String> unitFilter(String text) {
    Predicate<String> written =
        Flags.NONE.with("unit", Regexes.forJava(text)).units().orElseThrow().or(text::equals);
    Map<String, Boolean> answers = new HashMap<>();
    return unit ->
        answers.computeIfAbsent(
            unit, name -> written.test(name) || written.test(MangledNames.sourceName(name)));
  }

  private String unitHint(Run run) {
    List<String> names = run.units().limit(MOST_SUGGESTED).toList();
    List<String> longer = names.stream().filter(name -> name.contains(units.get(0))).toList();
    return names.isEmpty()
        ? "; its IR is not divided into units"
        : InputException.hint(units.get(0), longer.isEmpty() ? names : longer);
  }
}
