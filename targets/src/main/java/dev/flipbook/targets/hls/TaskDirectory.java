package dev.flipbook.targets.hls;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.internal.TextFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A task's own directory, which one run holds at a time. The others wait, and then find its result.
 * The system ends the hold of a killed process.
 */
final class TaskDirectory implements AutoCloseable {
  private static final int NAME_LENGTH = 60;
  private static final long POLL_MILLIS = 50;

  /** Asked before the lock, because closing any channel to a file drops the process's lock. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  final Path path;
  private final Path lock;
  private @Nullable FileChannel channel;

  private TaskDirectory(Path path) throws IOException {
    this.path = path;
    this.lock = Files.createDirectories(path).toRealPath().resolve("lock");
  }

  /** Makes the directory if need be, waits for it as long as allowed, and writes the C there. */
  static TaskDirectory open(Design design, Path workPath, Duration patience)
      throws InterruptedException {
    // The digest keeps apart names that differ only in case, or in what C can't spell.
    String top = design.top();
    Path path =
        workPath.resolve(
            top.substring(0, Math.min(top.length(), NAME_LENGTH))
                + "-"
                + Design.digest(design.function().name()).substring(0, 6));
    String source = design.source();
    TaskDirectory directory;
    try {
      directory = new TaskDirectory(path);
      long start = System.nanoTime();
      while (!directory.tryHold()) {
        if (patience.minusNanos(System.nanoTime() - start).isNegative()) {
          throw new FlipbookException(path + ": another run still works here after the timeout");
        }
        Thread.sleep(POLL_MILLIS);
      }
    } catch (IOException e) {
      throw new FlipbookException(path + ": can't work here: " + TextFiles.reason(e));
    }
    try {
      TextFiles.write(path.resolve("task.c"), source);
      return directory;
    } catch (FlipbookException e) {
      directory.close();
      throw e;
    }
  }

  private boolean tryHold() throws IOException {
    if (!HELD.add(lock)) {
      return false;
    }
    boolean held = false;
    try {
      channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      held = channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      // Another class loader's copy of this class holds it.
    } finally {
      if (!held) {
        close();
      }
    }
    return held;
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw new FlipbookException(lock + ": can't unlock: " + TextFiles.reason(e));
    } finally {
      HELD.remove(lock);
    }
  }
}
