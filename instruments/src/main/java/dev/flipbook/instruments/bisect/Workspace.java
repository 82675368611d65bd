package dev.flipbook.instruments.bisect;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * The temporary directory of one search, with a directory for each trial. What a trial noted stays
 * there until it is asked for, since that may be a whole module.
 */
final class Workspace implements AutoCloseable {
  private static final int MOST_TRIES = 4;

  private final Path root;
  private final Thread atExit = new Thread(this::delete, "flipbook-bisect-exit");
  private int trials;

  Workspace() {
    try {
      root = Files.createTempDirectory("flipbook-bisect").toAbsolutePath();
    } catch (IOException e) {
      throw failure(e);
    }
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  Path file(String name) {
    return root.resolve(name);
  }

  Path path() {
    return root;
  }

  /** Makes a directory whose name is the number of its run. */
  Path newDirectory() throws IOException {
    return Files.createDirectory(root.resolve(Integer.toString(++trials)));
  }

  @Override
  public void close() {
    delete();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException exiting) {
      // The hook is running, and finds nothing left to delete.
    }
  }

  /** At an exit, the search may be starting a run, and add a file behind the walk. */
  private void delete() {
    for (int tries = 0; tries < MOST_TRIES && Files.exists(root); tries++) {
      deleteOnce();
    }
  }

  private void deleteOnce() {
    try (Stream<Path> files = Files.walk(root)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      // A temporary file that is left behind is no reason to lose the answer.
    }
  }

  static FlipbookException failure(IOException e) {
    return new FlipbookException("can't use the temporary directory: " + TextFiles.reason(e));
  }
}
