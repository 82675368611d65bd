package dev.flipbook.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which source a page holds. A page is made to be sent to others, and a log can name any path. So
 * files are read only below the working directory and the directories given here, links resolved,
 * and only the lines that the run's locations name are kept.
 */
public final class SourceFiles {
  /** The named lines of the files below the working directory. */
  public static final SourceFiles NAMED_LINES = new SourceFiles(List.of(), false);

  private static final int MOST_BYTES = 16 << 20;

  private final List<Path> directories;
  private final boolean whole;

  /** The lines of a file, or why there are none. */
  record Text(List<String> lines, String fault) {}

  private SourceFiles(List<Path> directories, boolean whole) {
    this.directories = directories;
    this.whole = whole;
  }

  /**
   * Also reads below a directory. A file is looked for there by its path, and then by ever shorter
   * ends of it, since the run may come from another machine.
   *
   * @throws InputException if it is no directory
   */
  public SourceFiles alsoUnder(Path directory) {
    if (!Files.isDirectory(directory)) {
      throw new InputException(directory + ": no such directory");
    }
    return new SourceFiles(
        Stream.concat(directories.stream(), Stream.of(directory)).toList(), whole);
  }

  /** Keeps all the lines of each file that the run names. */
  public SourceFiles whole() {
    return new SourceFiles(directories, true);
  }

  boolean areWhole() {
    return whole;
  }

  Text read(String name) {
    for (Path candidate : candidates(name)) {
      try {
        Path file = candidate.toRealPath();
        if (isAllowed(file) && Files.isRegularFile(file)) {
          return Files.size(file) > MOST_BYTES
              ? new Text(List.of(), "it is larger than " + (MOST_BYTES >> 20) + " MB")
              : new Text(linesOf(Files.readAllBytes(file)), "");
        }
      } catch (IOException notThere) {
        // The next candidate may be.
      }
    }
    return new Text(
        List.of(), "it was not found under the working directory, or one given with --source-dir");
  }

  private List<Path> candidates(String name) {
    List<Path> found = new ArrayList<>();
    try {
      Path path = Path.of(name);
      for (int skipped = 0; skipped < path.getNameCount(); skipped++) {
        Path end = path.subpath(skipped, path.getNameCount());
        directories.forEach(directory -> found.add(directory.resolve(end)));
      }
      found.add(path.isAbsolute() ? 0 : Math.min(directories.size(), found.size()), path);
    } catch (InvalidPathException noFile) {
      // A compiler may name a place such as <built-in>.
    }
    return found;
  }

  private boolean isAllowed(Path file) throws IOException {
    boolean allowed = file.startsWith(Path.of("").toRealPath());
    for (Path directory : directories) {
      allowed |= file.startsWith(directory.toRealPath());
    }
    return allowed;
  }

  /** A compiler takes a comment in any encoding, so a bad byte costs only itself. */
  private static List<String> linesOf(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return (text.startsWith("\uFEFF") ? text.substring(1) : text).lines().toList();
  }
}
