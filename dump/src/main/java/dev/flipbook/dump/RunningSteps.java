package dev.flipbook.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the steps that are running in {@code .flipbook/unfinished}, a line of JSON each, so that
 * the dump of a killed process says where it was. A step that has ended stays there until the next
 * begins: readers know from the manifest that it is over. Its caller synchronizes.
 */
final class RunningSteps implements Closeable {
  /** A host may have thousands of steps open, and the file is written anew for every step. */
  private static final int MOST_LISTED = 64;

  private final NavigableMap<Long, String> steps = new TreeMap<>();

  /** Not a channel, which an interrupt of the pass's thread would close. */
  private @Nullable RandomAccessFile file;

  private int length;

  void open(Path path) throws IOException {
    Files.createFile(path);
    if (path.getFileSystem().equals(FileSystems.getDefault())) {
      file = new RandomAccessFile(path.toFile(), "rw");
      write();
    }
  }

  void add(Step step) throws IOException {
    steps.put(step.number(), Json.write(ManifestEntries.key(step)) + "\n");
    write();
  }

  void remove(Step step) throws IOException {
    steps.remove(step.number());
    if (steps.size() >= MOST_LISTED) {
      write(); // An older step now has room.
    }
  }

  /** One write, padded over the last, so that a kill can't come between two. */
  private void write() throws IOException {
    if (file == null) {
      return;
    }
    StringBuilder lines = new StringBuilder();
    int listed = 0;
    for (String line : steps.descendingMap().values()) {
      if (listed++ == MOST_LISTED) {
        break;
      }
      lines.insert(0, line);
    }
    byte[] text = lines.toString().getBytes(UTF_8);
    byte[] padded = Arrays.copyOf(text, Math.max(length, text.length));
    Arrays.fill(padded, text.length, padded.length, (byte) ' ');
    file.seek(0);
    file.write(padded);
    length = text.length;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
      file = null;
    }
  }
}
