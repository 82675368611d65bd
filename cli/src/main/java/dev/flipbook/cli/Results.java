package dev.flipbook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.internal.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a command's result goes. */
final class Results {
  private Results() {}

  /** Writes to the file, whole or not at all, or to standard output if there is none. */
  static void write(@Nullable Path file, String text) {
    if (file == null || file.toString().equals("-")) {
      System.out.writeBytes(text.getBytes(UTF_8));
      System.out.flush();
    } else {
      TextFiles.write(file, text);
    }
  }

  /**
   * Refuses, before any work is done, a file that has no directory to go in or that is Java source
   * which the command reads. IR may be optimized in place.
   */
  static void check(@Nullable Path file, List<String> inputs) {
    if (file == null || file.toString().equals("-")) {
      return;
    }
    if (Files.isDirectory(file) || !Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
      throw new InputException(
          file + ": can't write: it is a directory, or its directory does not exist");
    }
    for (String input : inputs) {
      if (input.toLowerCase(Locale.ROOT).endsWith(".java") && isSame(file, Path.of(input))) {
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
