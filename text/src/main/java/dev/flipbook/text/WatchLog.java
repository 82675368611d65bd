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
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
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

  /** What a process says when it has run a pass. */
  public static final String WATCHED = "watched";

  /** Comes with a sentence about why a process may have had nothing to watch. */
  public static final String CAUSE = "cause";

  /** Comes with the id of a process that does the command's work, and ends soon after it. */
  public static final String DAEMON = "daemon";

  /** Comes with a serial number, and what such a process would have printed, in Base64. */
  public static final String PRINTED = "printed";

  private static final Pattern VALUE = Pattern.compile("(?s)(\\d{1,18}) (.+)");

  private WatchLog() {}

  /** Returns the value of the key for a watch that begins now. */
  public static String valueFor(Path log) {
    return System.currentTimeMillis() + " " + log;
  }

  /** Tells the watch, if there is one, of a file or a directory, such as a {@code dump}. */
  public static void add(String kind, @Nullable Path output) {
    say(kind, output == null ? "" : output.toAbsolutePath().toString());
  }

  /** Has the watch wait for this process, and print for it, since nobody sees its own stream. */
  public static void detach() {
    say(DAEMON, Long.toString(ProcessHandle.current().pid()));
    AtomicLong count = new AtomicLong();
    Terminal.ERR.divert(
        text ->
            say(
                PRINTED,
                ProcessHandle.current().pid()
                    + "."
                    + count.incrementAndGet()
                    + " "
                    + Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
  }

  /** Returns the text in what a line of the kind {@link #PRINTED} says. */
  public static String printed(String said) {
    return new String(Base64.getDecoder().decode(said.substring(said.indexOf(' ') + 1)), UTF_8);
  }

  /** Adds a line of some kind for the watch, if there is one. */
  public static void say(String kind, String text) {
    Optional<Matcher> value = value();
    if (value.isPresent()) {
      String line = kind + " " + Labels.oneLine(text) + "\n";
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
