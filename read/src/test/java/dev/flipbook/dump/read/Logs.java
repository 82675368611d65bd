package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Writes logs, has real tools print them, and opens them. */
abstract class Logs {
  static final String MLIR_PASSES =
      "-pass-pipeline=builtin.module(func.func(cse,canonicalize),symbol-dce)";

  /** What editors, terminals and other systems do to a text. */
  static final List<UnaryOperator<String>> SAVINGS =
      List.of(
          text -> text.replace("\n", "\r\n"),
          text -> text.replace('\n', '\r'),
          text -> "\uFEFF" + text,
          text -> text.replaceAll("(?m)^(.+)$", "\u001b[1m$1\u001b[0m"));

  @TempDir Path temporary;
  private final List<Run> opened = new ArrayList<>();

  @AfterEach
  void closeRuns() {
    opened.forEach(Run::close);
  }

  Path write(String name, String text) {
    try {
      Path file = temporary.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a tool in the test's directory, and returns its standard error. */
  String tool(String command) {
    List<String> words = new ArrayList<>(List.of(command.split(" ")));
    words.set(0, Installed.program(words.get(0)).toString());
    Shell.Result result = Shell.in(temporary).run(words);
    assertThat(result.status()).as(command).isZero();
    return result.err();
  }

  /** Copies a log or a directory, and alters each file on the way. */
  Path savedAgain(Path run, UnaryOperator<String> saving) throws IOException {
    Path copy = Files.createTempDirectory(temporary, "saved").resolve("run");
    try (Stream<Path> files = Files.walk(run)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        write(copy.resolve(run.relativize(file)).toString(), saving.apply(Files.readString(file)));
      }
    }
    return copy;
  }

  Run keep(Run run) {
    opened.add(run);
    return run;
  }

  Run open(Path path) {
    return keep(Run.open(path));
  }

  Run open(String log) {
    return open(write("log" + opened.size(), log));
  }

  /** Returns for each step its pass, its unit, and whether it changed the IR: y, n or ?. */
  static List<String> verdicts(Run run) {
    return run.steps().stream()
        .map(
            step ->
                (step.name() + " " + step.unit()).strip()
                    + " "
                    + run.changed(step).map(changed -> changed ? "y" : "n").orElse("?"))
        .toList();
  }

  /** Returns the steps that are said to have made or removed a matching line. */
  static List<String> findings(Run run, String regex) {
    return run.find(Pattern.compile(regex))
        .filter(found -> !found.isFirstSight() && found.isCertain())
        .map(found -> found.step().name())
        .toList();
  }

  /** Returns what a tool prints about the sample in its language. */
  String print(String tool, String flags) {
    List<String> command =
        new ArrayList<>(List.of(Installed.program(tool).toString(), "-o", "out"));
    command.add(
        Checkout.path("examples/sample." + (tool.startsWith("mlir") ? "mlir" : "ll")).toString());
    command.addAll(List.of(flags.split(" ")));
    return Shell.in(temporary).run(command).err();
  }

  static List<String> changers(Run run) {
    return run.steps().stream()
        .filter(step -> run.changed(step).orElse(false) && step.note().isEmpty())
        .map(step -> (step.name() + " on " + step.unit()).strip())
        .toList();
  }

  static List<String> code(String text) {
    return text.lines().filter(line -> !line.isBlank()).toList();
  }

  Run open(byte[] log) throws IOException {
    return open(Files.write(temporary.resolve("log" + opened.size()), log));
  }
}
