package dev.flipbook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin that says where a command's result goes. */
final class Results {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the result here. - is standard output.")
  private @Nullable Path file;

  boolean isGiven() {
    return file != null;
  }

  boolean hasExtension(String extension) {
    return file != null && file.toString().toLowerCase(Locale.ROOT).endsWith("." + extension);
  }

  /** Writes to the file, whole or not at all, or to standard output if there is none. */
  void write(String text) {
    if (file == null || file.toString().equals("-")) {
      print(text);
    } else {
      TextFiles.write(file, text);
    }
  }

  static void print(String text) {
    System.out.writeBytes(text.getBytes(UTF_8));
    System.out.flush();
  }

  /**
   * Refuses, before any work is done, a file that has no directory to go in, or is one of these.
   */
  void check(List<Path> precious) {
    check(file, precious);
  }

  static void check(@Nullable Path file, List<Path> precious) {
    if (file == null || file.toString().equals("-")) {
      return;
    }
    if (Files.isDirectory(file) || !Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
      throw new InputException(
          file + ": can't write: it is a directory, or its directory does not exist");
    }
    for (Path input : precious) {
      if (isSame(file, input)) {
        throw new InputException(file + ": the result would replace the source itself");
      }
    }
  }

  private static boolean isSame(Path first, Path second) {
    try {
      return Files.isSameFile(first, second);
    } catch (IOException missing) {
      return false;
    }
  }
}
