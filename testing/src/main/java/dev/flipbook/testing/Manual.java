package dev.flipbook.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;

/** What the manual shows, for tests that make the same thing through the library. */
public final class Manual {
  private Manual() {}

  /** Returns the lines that a page shows as a command's output, less those that are {@code ...}. */
  public static List<String> output(String page, String command) {
    try {
      List<String> output =
          Files.readAllLines(Checkout.path(page)).stream()
              .dropWhile(line -> !line.equals("$ " + command))
              .skip(1)
              .takeWhile(line -> !line.startsWith("$ ") && !line.equals("```"))
              .filter(line -> !line.equals("..."))
              .toList();
      if (output.isEmpty()) {
        throw new AssertionError(page + " shows no output of " + command);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the lines of such a diff that begin with {@code +} or {@code -}, without the sign. */
  public static List<String> diffLines(String page, String command, char sign) {
    return output(page, command).stream()
        .filter(line -> line.startsWith(sign + " "))
        .map(line -> line.substring(1))
        .toList();
  }
}
