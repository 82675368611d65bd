package dev.flipbook.instruments.bisect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.instruments.bisect.trial.RecordedRewrite;
import dev.flipbook.instruments.bisect.trial.RecordedRun;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.instruments.bisect.trial.Recording;
import dev.flipbook.instruments.bisect.trial.StepOutput;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.syntax.Notation;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.TextFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The directory through which the search and the probes of one trial talk. The search leaves a plan
 * in it, or asks for a recording. Each probe writes a log of its own, and the one that meets the
 * focus also saves what that step did.
 */
final class TrialDirectory {
  private final Path directory;

  TrialDirectory(Path directory) {
    this.directory = directory;
  }

  Path path() {
    return directory;
  }

  Path plan() {
    return directory.resolve("plan");
  }

  /**
   * Holds a plan that allows all, in the place of {@link #plan}, if the steps are to be recorded.
   */
  Path planToRecord() {
    return directory.resolve("record");
  }

  /** Holds the number of the trial. */
  Path number() {
    return directory.resolve("number");
  }

  Path effect() {
    return directory.resolve("effect");
  }

  /** Exists once the focus has ended. It is empty if the IR can't be printed. */
  Path output() {
    return directory.resolve("output");
  }

  /** Notes what a diff of the focus needs beside its output. */
  void noteFocus(String label, Notation notation, String input) {
    TextFiles.write(directory.resolve("input"), input);
    TextFiles.write(
        directory.resolve("focus"),
        Stream.of(List.of(label, notation.extension()), notation.renamable(), notation.decoration())
            .map(
                fields ->
                    Lines.of(
                        fields.stream().map(field -> URLEncoder.encode(field, UTF_8)).toArray()))
            .collect(Collectors.joining()));
  }

  /**
   * Returns how the output of the focus differs from a text, or nothing if it was not printed.
   *
   * @param before null for the focus's own input
   * @param name what the diff is of; null for the focus itself
   */
  Optional<String> diff(@Nullable String before, @Nullable String name, Mask mask) {
    List<List<String>> focus = new ArrayList<>();
    for (List<String> line : Lines.parse(read(directory.resolve("focus")))) {
      focus.add(
          line.stream()
              .filter(field -> !field.isEmpty())
              .map(field -> URLDecoder.decode(field, UTF_8))
              .toList());
    }
    if (focus.size() < 3 || !Files.exists(output())) {
      return Optional.empty();
    }
    String of = name != null ? name : focus.get(0).get(0);
    String old = before != null ? before : read(directory.resolve("input"));
    String now = read(output());
    String diff =
        new Notation(focus.get(0).get(1), focus.get(1), focus.get(2))
            .diff(old, now, "before " + of, "after " + of, mask, false);
    if (!diff.isEmpty()) {
      return Optional.of(diff);
    }
    return Optional.of(
        mask.renames() && !old.equals(now)
            ? "It changed nothing in the IR but names or decoration.\n"
            : "It changed no line of the IR, so what it did is in a part that is not printed.\n");
  }

  /** Returns true for the first run that asks for this identity, in any process. */
  boolean claim(RecordedRun run) {
    try {
      return directory.resolve(run.id() + ".claimed").toFile().createNewFile();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private Path log(int number) {
    return directory.resolve(number + ".log");
  }

  /** Takes the next free log. */
  Log newLog() {
    try {
      int number = 0;
      while (!log(number).toFile().createNewFile()) {
        number++;
      }
      return new Log(number, new FileOutputStream(log(number).toFile()));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** It is not buffered, since a step may kill the JVM, or hang until it is killed. */
  final class Log {
    private final int number;
    private final OutputStream out;

    private Log(int number, OutputStream out) {
      this.number = number;
      this.out = out;
    }

    int number() {
      return number;
    }

    void run(RecordedRun run) {
      write(PlanFile.lineOf(run));
    }

    void step(String key, String runId, Step step) {
      write(
          Lines.of(
              "step",
              key,
              runId,
              step.name(),
              step.number(),
              Probe.label(step),
              System.identityHashCode(Thread.currentThread()),
              step.unit(),
              step.occurrence()));
    }

    void compile() {
      write(Lines.of("compile"));
    }

    void output(StepOutput step) {
      write(
          Lines.of(
              "output",
              step.place(),
              step.label(),
              step.input(),
              step.output(),
              step.afterRefusal(),
              step.isFocus()));
    }

    void unchanged(String key) {
      write(Lines.of("unchanged", key));
    }

    void rewrite(RecordedRewrite rewrite) {
      write(Lines.of("rewrite", rewrite.positionText(), rewrite.name(), rewrite.what()));
    }

    private synchronized void write(String line) {
      try {
        out.write(line.getBytes(UTF_8));
      } catch (IOException e) {
        throw failure(e);
      }
    }

    void close() {
      try {
        out.close();
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }

  Recording recording() {
    Map<String, List<List<String>>> logged = logged();
    Map<String, RecordedRun> runs = new LinkedHashMap<>();
    logged
        .getOrDefault("run", List.of())
        .forEach(line -> runs.put(line.get(1), RecordedRun.of(line)));
    Set<String> unchanged = new HashSet<>();
    logged.getOrDefault("unchanged", List.of()).forEach(line -> unchanged.add(line.get(1)));
    Set<String> threads = new HashSet<>();
    Map<List<String>, String> firstThreads = new HashMap<>();
    boolean race = false;
    List<RecordedStep> steps = new ArrayList<>();
    for (List<String> line : logged.getOrDefault("step", List.of())) {
      RecordedRun run = Objects.requireNonNull(runs.get(line.get(2)));
      steps.add(
          new RecordedStep(
              line.get(1),
              run,
              line.get(3),
              Long.parseLong(line.get(4)),
              line.get(5),
              line.get(7).isEmpty() ? "" : line.get(3) + "#" + line.get(8) + "@" + line.get(7),
              !unchanged.contains(line.get(1))));
      threads.add(run.id() + " " + line.get(6));
      if (line.get(7).isEmpty()) {
        String first = firstThreads.putIfAbsent(List.of(run.id(), line.get(3)), line.get(6));
        race |= first != null && !first.equals(line.get(6));
      }
    }
    // Two contexts of one name are one run here, and each counts from 0.
    boolean rising =
        IntStream.range(1, steps.size())
            .allMatch(i -> steps.get(i - 1).number() < steps.get(i).number());
    return new Recording(List.copyOf(runs.values()), steps, threads.size() == 1 && rising, race);
  }

  int compiles() {
    return logged().getOrDefault("compile", List.of()).size();
  }

  List<StepOutput> outputs() {
    return logged().getOrDefault("output", List.of()).stream()
        .map(
            line ->
                new StepOutput(
                    line.get(1),
                    line.get(2),
                    line.get(3),
                    line.get(4),
                    Boolean.parseBoolean(line.get(5)),
                    Boolean.parseBoolean(line.get(6))))
        .toList();
  }

  List<RecordedRewrite> rewrites() {
    return logged().getOrDefault("rewrite", List.of()).stream()
        .map(
            line ->
                new RecordedRewrite(
                    RecordedRewrite.parsePosition(line.get(1)), line.get(2), line.get(3)))
        .toList();
  }

  /** Returns the lines of all logs, by their first field. */
  private Map<String, List<List<String>>> logged() {
    return Stream.iterate(0, number -> Files.exists(log(number)), number -> number + 1)
        .flatMap(number -> Lines.parse(read(log(number))).stream())
        .collect(Collectors.groupingBy(line -> line.get(0)));
  }

  /** Returns the text of a file, or the empty string if there is none. */
  String read(Path file) {
    try {
      return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private FlipbookException failure(IOException e) {
    return new FlipbookException(directory + ": " + TextFiles.reason(e));
  }
}
