package dev.flipbook.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The file through which watched processes tell {@code flipbook watch} what they left. */
public final class WatchLog {
  /**
   * The key of {@code FLIPBOOK}. Its value is the time at which the watch began, a space, and the
   * file.
   */
  public static final String KEY = "watch";

  /** What a process says when it has run a pass. Every other kind comes with a path. */
  public static final String WATCHED = "watched";

  private static final Pattern VALUE = Pattern.compile("(?s)(\\d{1,18}) (.+)");

  private WatchLog() {}

  /** Returns the value of the key for a watch that begins now. */
  public static String valueFor(Path log) {
    return System.currentTimeMillis() + " " + log;
  }

  /** Tells the watch, if there is one, of a file or a directory, such as a {@code dump}. */
  public static void add(String kind, @Nullable Path output) {
    Optional<Matcher> value = value();
    if (value.isPresent()) {
      String line =
          kind
              + " "
              + (output == null ? "" : Labels.oneLine(output.toAbsolutePath().toString()))
              + "\n";
      try {
        Files.write(Path.of(value.get().group(2)), line.getBytes(UTF_8), StandardOpenOption.APPEND);
      } catch (IOException watchHasEnded) {
        // Only the list is lost, as when a daemon outlives the command.
      }
    }
  }

  /** Returns the lines of a log, each a kind, a space and a path, without repeats. */
  public static List<String> read(Path log) {
    return TextFiles.read(log).lines().distinct().toList();
  }

  /**
   * Returns whether a file was written since this process began, or since the watch around it did.
   * It is then the output of a run that belongs with this one, and not of an earlier command.
   */
  public static boolean isRecent(Path file) throws IOException {
    long written;
    try {
      written = Files.getLastModifiedTime(file).toMillis();
    } catch (NoSuchFileException e) {
      return false;
    }
    long began =
        value()
            .map(value -> Long.parseLong(value.group(1)))
            .orElseGet(() -> ManagementFactory.getRuntimeMXBean().getStartTime());
    return written >= began;
  }

  private static Optional<Matcher> value() {
    try {
      return Flags.fromOutsideUnchecked().value(KEY, VALUE::matcher).filter(Matcher::matches);
    } catch (InputException malformed) {
      return Optional.empty(); // A context that reads these flags reports it.
    }
  }
}
