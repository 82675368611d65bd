package dev.flipbook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.internal.TextFiles;
import java.nio.file.Path;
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
}
