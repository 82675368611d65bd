package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The command line that {@code opt}, {@code llc} and {@code mlir-opt} share: one input, one output.
 */
final class ToolLine {
  private static final String RUNS_NO_PASS =
      "--?(help.*|h|version|print-passes|print-pipeline-passes|show-dialects|list-passes)";

  private ToolLine() {}

  /**
   * Reads a call.
   *
   * @param extensions those of the file that the tool may write beside its input, with no {@code
   *     -o}
   */
  static Invocation parse(Path directory, List<String> call, List<String> extensions) {
    List<String> words = Words.expanded(call, directory, Words::split);
    if (Words.any(words, RUNS_NO_PASS)) {
      return Invocation.NONE;
    }
    // Any option may take the next word as its value, so the input is known by being a file.
    Optional<String> input =
        Words.without(
                words, "-o", "--o", "-load", "--load", "-load-pass-plugin", "--load-pass-plugin")
            .stream()
            .skip(1)
            .filter(word -> !word.startsWith("-") && Files.exists(directory.resolve(word)))
            .findFirst();
    if ((input.isPresent() && !Files.isRegularFile(directory.resolve(input.get())))
        || Words.any(words, "/dev/(stdin|fd/.*)")) {
      // A pipe by name can be read only once.
      return Invocation.NONE;
    }
    List<String> outputs =
        Words.value(words, "-o")
            .or(() -> Words.value(words, "--o"))
            .map(List::of)
            .orElse(
                input.stream()
                    .flatMap(file -> extensions.stream().map(Words.withoutExtension(file)::concat))
                    .toList());
    return new Invocation(
        List.of(
            new Compile(
                Compile.Kind.SOURCE,
                directory,
                input.orElse(Compile.STANDARD_INPUT),
                "",
                words,
                null)),
        List.of(),
        outputs.stream().map(directory::resolve).toList());
  }

  static Command aside(Compile compile, List<String> options, Path scratch) {
    return Command.of(
        Words.plus(
            Words.plus(Words.without(compile.words(), "-o", "--o"), options),
            "-o",
            scratch.resolve("out").toString()));
  }
}
