package dev.flipbook.hosts.natives.bisect;

import static java.util.stream.Collectors.joining;

import dev.flipbook.hosts.natives.compiler.Compile;
import dev.flipbook.hosts.natives.compiler.Recipe;
import dev.flipbook.hosts.natives.compiler.Step;
import dev.flipbook.hosts.natives.compiler.StepIr;
import dev.flipbook.hosts.natives.reach.Command;
import dev.flipbook.hosts.natives.reach.Scratch;
import dev.flipbook.hosts.natives.replay.ToolReproducer;
import dev.flipbook.instruments.bisect.trial.Build;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The end of a report: the commands that build both sides, the reproducer, and what to try next.
 */
final class Findings {
  /** More options than this go to a response file. */
  private static final int MOST_OPTIONS = 12;

  private static final String USUAL_CAUSE =
      "Most such failures are undefined behaviour in the program, and no bug of the compiler.";

  private final @Nullable Path wanted;
  private final @Nullable String crash;
  private final Map<List<String>, Path> responseFiles = new HashMap<>();
  private @Nullable Path directory;

  /**
   * Starts a report.
   *
   * @param wanted where its files go, or null for a new temporary directory
   * @param crash how the compiler crashed; empty if it hung, and null if it did neither
   */
  Findings(@Nullable Path wanted, @Nullable String crash) {
    this.wanted = wanted;
    this.crash = crash;
  }

  /** Refuses, before the search, a place that holds anything. */
  static void checkPlace(Path directory) {
    if (Files.exists(directory)
        && !(Files.isDirectory(directory) && Scratch.list(directory).isEmpty())) {
      throw new InputException(
          directory + ": is there already; --reproducer needs a new or an empty directory");
    }
  }

  boolean isAboutCompiler() {
    return crash != null;
  }

  String whyNoOutput() {
    return crash == null
        ? "The compiler printed no IR after it."
        : "It never finished: the compiler " + (crash.isEmpty() ? "hangs" : "crashes") + ".";
  }

  private Path directory() {
    if (directory == null) {
      try {
        directory =
            (wanted == null
                    ? Files.createTempDirectory("flipbook-found")
                    : Files.createDirectories(wanted))
                .toAbsolutePath();
      } catch (IOException e) {
        throw wanted == null
            ? Scratch.failure(e)
            : new InputException(wanted + ": can't create: " + TextFiles.reason(e), e);
      }
    }
    return directory;
  }

  /**
   * Returns the commands for the files that get options. If one of those is compiled and linked by
   * one call, they are all the commands of that call.
   */
  List<String> commands(BuiltFile culprit, BuiltFiles files, Builder.Settings settings) {
    List<String> lines = new ArrayList<>();
    Stream.concat(
            files.all().stream()
                .filter(file -> !settings.of(file.compiler(), file.compile()).isEmpty()),
            Stream.of(culprit))
        .map(BuiltFile::invocation)
        .distinct()
        .forEach(
            call -> {
              Compile first = call.compiles().get(0);
              BuiltFile file = files.matching(first).orElse(culprit);
              Map<String, String> objects = new HashMap<>();
              for (Compile compile : call.compiles()) {
                Compile.ObjectFile object = compile.object();
                if (object != null && object.isTemporary()) {
                  objects.put(
                      object.file().toString(),
                      directory()
                          .resolve(objects.size() + "-" + object.file().getFileName())
                          .toString());
                }
                List<String> options = settings.of(file.compiler(), compile);
                if (!objects.isEmpty() || !options.isEmpty() || compile.equals(culprit.compile())) {
                  lines.add(
                      line(
                          first,
                          file.compiler().byHand(compile, shortened(options), directory()),
                          objects));
                }
              }
              if (!objects.isEmpty() && !call.rest().isEmpty()) {
                lines.add(line(first, Command.of(call.rest()), objects));
              }
            });
    return lines;
  }

  private static String line(Compile compile, Command command, Map<String, String> objects) {
    Command shown =
        new Command(
            command.variables(),
            command.words().stream().map(word -> objects.getOrDefault(word, word)).toList());
    return compile.directory().equals(Path.of("").toAbsolutePath())
        ? shown.toString()
        : "(cd " + Command.quoted(compile.directory()) + " && " + shown + ")";
  }

  private List<String> shortened(List<String> options) {
    if (options.size() <= MOST_OPTIONS) {
      return options;
    }
    Path file = responseFiles.get(options);
    if (file == null) {
      file = directory().resolve("options-" + (responseFiles.size() + 1));
      TextFiles.write(
          file,
          options.stream()
              .map(option -> option.replaceAll("[\\\\'\" ]", "\\\\$0") + "\n")
              .collect(joining()));
      responseFiles.put(options, file);
    }
    return List.of("@" + file);
  }

  Build.Conclusion conclude(
      BuiltFile file,
      RecordedStep decision,
      Step step,
      StepIr ir,
      Build.@Nullable Repetition repeated) {
    StringBuilder summary = new StringBuilder();
    if (!file.compile().crate().isEmpty()) {
      summary.append(line("in the crate: ", file.compile().crate()));
    }
    Symbols symbols = new Symbols(ir.functions());
    List<String> functions = ir.functions().stream().map(symbols::readable).toList();
    if (!functions.isEmpty()) {
      summary.append(line("functions changed: ", String.join(", ", functions)));
    }
    if (!decision.changed()) {
      summary.append(
          "--unit does not match it, and this compiler can't leave other functions alone\n");
    }
    if (crash != null) {
      summary.append(
          line(
              "the fault: ",
              crash.isEmpty() ? file.compiler().name() + " does not end in time" : crash));
    }

    List<String> good = repeated == null ? null : repeated.commands(/* bad= */ false);
    List<String> bad = repeated == null ? null : repeated.commands(/* bad= */ true);
    StringBuilder ending = new StringBuilder();
    if (good == null || bad == null) {
      ending.append(
          "not confirmed: built again from source, the two sides did not give a good and a bad run\n");
    } else {
      good.forEach(command -> ending.append("last good build: " + Labels.visible(command) + "\n"));
      bad.forEach(command -> ending.append("first bad build: " + Labels.visible(command) + "\n"));
    }
    ToolReproducer reproducer = save(file, decision, step, ir);
    boolean repeats = reproducer != null && reproducer.didRepeat();
    if (reproducer != null) {
      ending.append(line("reproducer: ", directory().toString()));
      ending.append(line("the step alone: ", reproducer.command().toString()));
      if (!repeats) {
        ending.append("  Run alone, the pass did not do the same, or could not be run.\n");
      }
    } else if (!ir.before().isEmpty()) {
      Path input = directory().resolve("input." + ir.extension());
      TextFiles.write(input, ir.before());
      ending.append(line("the step's input: ", input.toString()));
    }
    String advice = crash == null ? USUAL_CAUSE + "\n" + file.compiler().sanitizers() : null;
    return new Build.Conclusion(
        summary.toString(),
        ending + (advice == null ? "" : advice + "\n"),
        Json.object(
            "pass", step.pass(),
            "function", step.function().isEmpty() ? null : step.function(),
            "functions_changed", ir.functions(),
            "crate", file.compile().crate().isEmpty() ? null : file.compile().crate(),
            "fault", crash == null ? "result" : crash.isEmpty() ? "hang" : "crash",
            "last_good_commands", good,
            "first_bad_commands", bad,
            "reproducer", reproducer == null ? null : directory().toString(),
            "step_command", reproducer == null ? null : reproducer.command().toString(),
            "step_repeats", reproducer == null ? null : repeats,
            "advice", advice));
  }

  private static String line(String label, String text) {
    return label + Labels.oneLine(text) + "\n";
  }

  /** Keeps the first recipe that does what the step did, or else the likeliest. */
  private @Nullable ToolReproducer save(
      BuiltFile file, RecordedStep decision, Step step, StepIr ir) {
    List<Recipe> recipes =
        ir.before().isEmpty() ? List.of() : file.compiler().recipes(file.compile(), step, ir);
    if (recipes.isEmpty() || (ir.after().isEmpty() && crash == null)) {
      return null;
    }
    ToolReproducer.Fault fault =
        !ir.after().isEmpty()
            ? ToolReproducer.Fault.CHANGE
            : "".equals(crash) ? ToolReproducer.Fault.HANG : ToolReproducer.Fault.CRASH;
    return ToolReproducer.save(directory(), decision.label(), fault, ir, recipes);
  }
}
