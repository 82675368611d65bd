package dev.flipbook.targets.hls;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.targets.hls.internal.design.Design;
import dev.flipbook.text.LockFile;
import dev.flipbook.text.PathTemplate;
import dev.flipbook.text.TextFiles;
import dev.flipbook.text.WrittenFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * A task's own directory, which one run holds at a time. The others wait, and then find its result.
 * The system ends the hold of a killed process. If the directory holds someone else's work, such as
 * an edited {@code task.c}, the task takes {@code NAME.2} and so on.
 */
final class TaskDirectory implements AutoCloseable {
  private static final int NAME_LENGTH = 60;
  private static final long POLL_MILLIS = 50;

  private static final String RECORD = ".flipbook-written";
  private static final String SOURCE = "task.c";
  static final String SCRIPT = "script.tcl";
  static final String PROJECT = "project";
  static final String LOG = "vitis.log";
  static final String STAMP = "inputs.sha256";

  final Path path;
  private final LockFile lock;

  private TaskDirectory(Path path, LockFile lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Makes the directory if need be, waits for it as long as allowed, and writes the C there. */
  static TaskDirectory open(Design design, Path workPath, Duration patience)
      throws InterruptedException {
    // The digest keeps apart names that differ only in case, or in what C can't spell.
    String top = design.top();
    Path wanted =
        workPath.resolve(
            top.substring(0, Math.min(top.length(), NAME_LENGTH))
                + "-"
                + digest(design.function().name()).substring(0, 6));
    String source = design.source();
    for (int number = 1; ; number++) {
      Path path = PathTemplate.numbered(wanted, number);
      try {
        if (isSomeoneElses(path)) {
          continue;
        }
        TaskDirectory directory = new TaskDirectory(path, lock(path, patience));
        boolean taken = false;
        try {
          if (directory.holdsOnlyOurWork()) {
            directory.write(SOURCE, source);
            taken = true;
            return directory;
          }
        } finally {
          if (!taken) {
            directory.close();
          }
        }
      } catch (IOException e) {
        throw new FlipbookException(path + ": can't work here: " + TextFiles.reason(e));
      }
    }
  }

  /** The lock is the first file that a run makes, and it stays. */
  private static boolean isSomeoneElses(Path path) throws IOException {
    try (Stream<Path> entries = Files.list(Files.createDirectories(path))) {
      return entries.findAny().isPresent() && !Files.exists(path.resolve("lock"));
    }
  }

  private static LockFile lock(Path path, Duration patience)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    LockFile lock;
    while ((lock = LockFile.tryIn(path)) == null) {
      if (patience.minusNanos(System.nanoTime() - start).isNegative()) {
        throw new FlipbookException(path + ": another run still works here after the timeout");
      }
      Thread.sleep(POLL_MILLIS);
    }
    return lock;
  }

  private boolean holdsOnlyOurWork() throws IOException {
    try (WrittenFiles written = new WrittenFiles(path, path.resolve(RECORD))) {
      if (!written.isKept()) {
        // Before 0.3 the lock was the only record.
        written.note(SOURCE, path.resolve(SOURCE));
        written.note(SCRIPT, path.resolve(SCRIPT));
      }
      // What Vitis leaves is ours only if our script ran it.
      return written.mayWrite(SOURCE)
          && (written.owns(SCRIPT)
              || Stream.of(SCRIPT, PROJECT, LOG, STAMP).allMatch(written::mayWrite));
    }
  }

  /** Writes the C or the script, and notes it in the record. */
  void write(String name, String text) throws IOException {
    try (WrittenFiles written = new WrittenFiles(path, path.resolve(RECORD))) {
      written.note(name, text.getBytes(UTF_8));
    }
    TextFiles.write(path.resolve(name), text);
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new FlipbookException(path + ": can't unlock: " + TextFiles.reason(e));
    }
  }

  /** Returns the SHA-256 of a text, in hexadecimal. */
  static String digest(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString();
  }
}
