package dev.flipbook.suite;

import dev.flipbook.pipeline.FlipbookException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times whole processes. */
final class Commands {
  private Commands() {}

  /** Returns the nanoseconds of the fastest of several runs: the one least disturbed. */
  static double fastest(int runs, Path directory, List<String> command) {
    return IntStream.range(0, runs)
        .mapToDouble(unused -> time(directory, command))
        .min()
        .orElseThrow();
  }

  static double time(Path directory, List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    try {
      long start = System.nanoTime();
      int status = builder.start().waitFor();
      if (status != 0) {
        String line = String.join(" ", command);
        throw new FlipbookException(
            "exit " + status + " from " + line.substring(0, Math.min(300, line.length())));
      }
      return (double) (System.nanoTime() - start);
    } catch (IOException | InterruptedException e) {
      throw new FlipbookException("can't run " + command.get(0) + ": " + e.getMessage(), e);
    }
  }

  static void remove(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
