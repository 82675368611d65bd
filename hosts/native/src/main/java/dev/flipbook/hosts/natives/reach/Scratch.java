package dev.flipbook.hosts.natives.reach;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A temporary directory that only this user can enter. */
public final class Scratch implements AutoCloseable {
  private final Path path;

  public Scratch() {
    try {
      path = Files.createTempDirectory("flipbook").toAbsolutePath();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    delete(path);
  }

  /** Removes a directory that lies in a scratch directory. */
  public static void delete(Path directory) {
    try (Stream<Path> files = Files.walk(directory)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      // A temporary file that is left behind is no reason to fail.
    }
  }

  /** Returns the entries of a directory by name, or none if it is missing. */
  public static List<Path> list(Path directory) {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().toList();
    } catch (IOException missing) {
      return List.of();
    }
  }

  public static FlipbookException failure(IOException e) {
    return new FlipbookException("can't use the temporary directory: " + TextFiles.reason(e));
  }
}
