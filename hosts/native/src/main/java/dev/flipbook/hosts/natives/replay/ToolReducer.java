package dev.flipbook.hosts.natives.replay;

import static java.util.stream.Collectors.joining;

import dev.flipbook.hosts.natives.reach.Command;
import dev.flipbook.hosts.natives.reach.Programs;
import dev.flipbook.hosts.natives.reach.Scratch;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.TextFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks a reproducer's input with {@code llvm-reduce} or {@code mlir-reduce}. A crash must stay a
 * crash, and a hang a hang. No tool can tell whether a smaller input is still compiled wrongly, so
 * unless the user has a test for that, the pass must still remove and add the same operations.
 */
public final class ToolReducer {
  private static final Pattern OPERATION =
      Pattern.compile(
          "[-+] +(?:%[^=]+ = )?((?:[a-z][\\w.]*)(?: (?:nsw|nuw|exact|inbounds|disjoint|nneg))*) .*");

  private ToolReducer() {}

  /**
   * The smallest input that still failed.
   *
   * @param problem what went wrong with the reducer, or the empty string
   */
  public record Reduction(String text, long tries, String problem) {}

  /**
   * Shrinks it.
   *
   * @param test a program that is given a candidate's file, and exits 0 if that still fails
   */
  public static Reduction reduce(ToolReproducer saved, Duration timeout, @Nullable Path test) {
    if (test != null && !Programs.isProgram(test)) {
      throw new InputException(test + ": is not a program that can be run");
    }
    Path reducer = reducerFor(saved);
    try (Scratch scratch = new Scratch()) {
      Path tries = scratch.path().resolve("tries");
      Path script = scratch.path().resolve("still-fails");
      Path best = scratch.path().resolve("best");
      Path result = scratch.path().resolve("reduced." + saved.extension());
      String check =
          test != null
              ? Command.quoted(test.toAbsolutePath()) + " \"$1\""
              : check(saved, timeout, scratch.path());
      // The two reducers read the status in opposite ways. The script keeps the best input itself,
      // since mlir-reduce crashes on some that it has made.
      TextFiles.write(
          script,
          """
          #!/bin/sh
          best=%s
          echo >>%s
          (
          %s
          ) >/dev/null 2>&1 || exit %s
          [ -f "$best" ] && [ "$(wc -c <"$best")" -lt "$(wc -c <"$1")" ] || cp "$1" "$best"
          exit %s
          """
              .formatted(
                  Command.quoted(best),
                  Command.quoted(tries),
                  check,
                  saved.isLlvm() ? 1 : 0,
                  saved.isLlvm() ? 0 : 1));
      script.toFile().setExecutable(true);
      ProcessBuilder first = new ProcessBuilder(script.toString(), saved.input().toString());
      if (Programs.run(first, "", Duration.ofDays(1)).status() != (saved.isLlvm() ? 0 : 1)) {
        throw new FlipbookException(
            saved.step()
                + " does not do the same on its saved input, so there is nothing to reduce");
      }
      List<String> words =
          saved.isLlvm()
              ? List.of(
                  reducer.toString(),
                  "--test=" + script,
                  "-o",
                  result.toString(),
                  saved.input().toString())
              : List.of(
                  reducer.toString(),
                  "--allow-unregistered-dialect",
                  "--reduction-tree=traversal-mode=0 test={" + script + "}",
                  "-o",
                  result.toString(),
                  saved.input().toString());
      ProcessBuilder reducing = new ProcessBuilder(words);
      reducing.environment().put("LLVM_DISABLE_SYMBOLIZATION", "1");
      Programs.Result ran = Programs.run(reducing, "", Duration.ofDays(365));
      String problem =
          ran.status() == 0
              ? ""
              : reducer.getFileName()
                  + (ran.status() > 128
                      ? " crashed"
                      : " failed: " + ran.err().lines().findFirst().orElse(""))
                  + ", so this is only the smallest input that it had found by then";
      return new Reduction(Programs.text(best), tries.toFile().length(), problem);
    }
  }

  private static Path reducerFor(ToolReproducer saved) {
    Path tool = Path.of(saved.recipe().program());
    String name = saved.isLlvm() ? "llvm-reduce" : "mlir-reduce";
    String versioned = name + String.valueOf(tool.getFileName()).replaceFirst("^(mlir-)?opt", "");
    return Optional.of(Programs.real(tool).resolveSibling(name))
        .filter(Programs::isProgram)
        .or(() -> Programs.find(versioned, name))
        .orElseThrow(
            () ->
                new InputException(
                    "reducing this needs " + versioned + ", which is not on the PATH"));
  }

  /** Returns commands for a shell that succeed if the file {@code $1} still shows the fault. */
  private static String check(ToolReproducer saved, Duration timeout, Path scratch) {
    String plain = Command.of(saved.words(/* withPass= */ false)) + " \"$1\"";
    String pass =
        "timeout "
            + timeout.toMillis() / 1000.0
            + " "
            + Command.of(saved.words(/* withPass= */ true))
            + " \"$1\"";
    return switch (saved.fault()) {
      case CRASH -> plain + " || exit 1\n" + pass + "\n[ $? -gt 128 ]";
      case HANG -> pass + "\n[ $? -eq 124 ]";
      case CHANGE ->
          "cd "
              + Command.quoted(scratch)
              + " && "
              + plain
              + " >before && "
              + pass
              + " >after || exit 1\ndiff before after >change && exit 1\n"
              + operations(saved);
    };
  }

  private static String operations(ToolReproducer saved) {
    return saved
        .diff()
        .lines()
        .map(OPERATION::matcher)
        .filter(Matcher::matches)
        .map(
            line ->
                (line.group().startsWith("-") ? "^<" : "^>")
                    + ".* "
                    + line.group(1).replace(".", "\\.")
                    + " ")
        .distinct()
        .map(regex -> "grep -q " + Command.quoted(regex) + " change || exit 1\n")
        .collect(joining("", "", "true"));
  }
}
