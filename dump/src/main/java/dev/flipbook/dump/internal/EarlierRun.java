package dev.flipbook.dump.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.flipbook.text.Json;
import dev.flipbook.text.WrittenFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What earlier runs left in a dump directory. Only files that a record names are removed. */
public final class EarlierRun {
  private EarlierRun() {}

  /** Returns whether the directory holds a dump, and its run has another name than this. */
  public static boolean hasOtherName(Path root, Optional<String> name) throws IOException {
    if (!Files.isRegularFile(root.resolve(Layout.MANIFEST))) {
      return false;
    }
    try (BufferedReader manifest = manifest(root)) {
      String header = manifest.readLine();
      return header != null && !Json.lastString(header, "name").equals(name);
    }
  }

  /**
   * Removes the old manifest and inputs and, to refresh, the old dumps.
   *
   * @return the directory's record, for the new run to add to
   */
  public static WrittenFiles clear(Path root, boolean refresh, Consumer<String> warnings)
      throws IOException {
    try (WrittenFiles written = new WrittenFiles(root, root.resolve(Layout.WRITTEN))) {
      if (!written.isKept() && Files.isRegularFile(root.resolve(Layout.MANIFEST))) {
        noteFromManifest(root, written);
      }
      clearPrivateFiles(root);
      if (refresh) {
        written.removeAll();
        List<Path> left = list(root).stream().filter(e -> !e.endsWith(Layout.PRIVATE)).toList();
        if (!left.isEmpty()) {
          warnings.accept(
              root
                  + ": refresh removes only what Flipbook wrote, so it left "
                  + left.get(0).getFileName()
                  + (left.size() > 1 ? " and " + (left.size() - 1) + " more" : ""));
        }
      } else if (!written.prune().isEmpty()) {
        warnings.accept(
            root + ": older files remain unless this run replaces them; refresh removes them");
      }
      return written;
    }
  }

  /** Removes a dump that has ended, and its directory too if that holds nothing else. */
  public static void remove(Path root) throws IOException {
    Path own = root.resolve(Layout.PRIVATE);
    if (Files.isDirectory(root, NOFOLLOW_LINKS) && Files.isDirectory(own, NOFOLLOW_LINKS)) {
      clear(root, /* refresh= */ true, unused -> {});
      Files.deleteIfExists(root.resolve(Layout.WRITTEN));
      Files.deleteIfExists(own.resolve("lock"));
      removeIfEmpty(own);
      removeIfEmpty(root);
    }
  }

  /** Before 0.3 the manifest was the only record. */
  private static void noteFromManifest(Path root, WrittenFiles written) throws IOException {
    Set<String> outputs = new TreeSet<>();
    try (BufferedReader manifest = manifest(root)) {
      for (String line = manifest.readLine(); line != null; line = manifest.readLine()) {
        // The agent has no JSON parser. An option may be called "output" too, but is never last.
        String output = Json.lastString(line, "output").orElse("");
        if (Layout.isDumpName(output) && line.endsWith(Json.write(output) + "}")) {
          outputs.add(output);
        }
      }
    }
    int width = outputs.stream().mapToInt(name -> name.indexOf('_')).max().orElse(0);
    Set<String> present = new TreeSet<>();
    list(root).forEach(entry -> present.add(entry.getFileName().toString()));
    for (String output : outputs) {
      String name = present.contains(output) ? output : Layout.widened(output, width);
      if (present.contains(name)) {
        written.note(name, root.resolve(name));
      }
    }
  }

  private static void clearPrivateFiles(Path root) throws IOException {
    Files.deleteIfExists(root.resolve(Layout.MANIFEST));
    Files.deleteIfExists(root.resolve(Layout.UNFINISHED));
    removeMatching(root.resolve(Layout.PRIVATE), "(\\d+|manifest)\\.tmp");
    clearFolder(root.resolve(Layout.INPUTS), "\\d+\\..*");
    clearFolder(root.resolve(Layout.UNITS), "\\d+[._].*\\.json");
  }

  private static void clearFolder(Path folder, String ownNames) throws IOException {
    if (Files.isSymbolicLink(folder)) {
      Files.delete(folder); // The new run would write through it.
    } else if (Files.isDirectory(folder)) {
      removeMatching(folder, ownNames);
      removeIfEmpty(folder);
    }
  }

  private static void removeMatching(Path folder, String names) throws IOException {
    for (Path entry : list(folder)) {
      if (entry.getFileName().toString().matches(names)) {
        Files.delete(entry);
      }
    }
  }

  private static void removeIfEmpty(Path folder) throws IOException {
    if (list(folder).isEmpty()) {
      Files.delete(folder);
    }
  }

  private static BufferedReader manifest(Path root) throws IOException {
    return new BufferedReader(
        new InputStreamReader(Files.newInputStream(root.resolve(Layout.MANIFEST)), UTF_8));
  }

  private static List<Path> list(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.sorted().toList();
    }
  }
}
