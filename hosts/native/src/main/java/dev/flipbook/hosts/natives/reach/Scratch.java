package dev.flipbook.hosts.natives.reach;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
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

  /** Removes a directory that lies in a scratch directory, as far as it can. */
  public static void delete(Path directory) {
    if (Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)) {
      list(directory).forEach(Scratch::delete);
    }
    directory.toFile().delete();
  }

  /** Returns the entries of a directory by name, or none if it is missing. */
  public static List<Path> list(Path directory) {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().toList();
    } catch (IOException | UncheckedIOException missing) {
      return List.of();
    }
  }

  public static FlipbookException failure(IOException e) {
    return new FlipbookException("can't use the temporary directory: " + TextFiles.reason(e));
  }
}
