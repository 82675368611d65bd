package dev.flipbook.dump;

import dev.flipbook.dump.internal.Layout;
import dev.flipbook.pipeline.PassContext;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Deals with what a directory holds before a run starts to write there. */
final class EarlierRun {
  private EarlierRun() {}

  /** Removes the old manifest and inputs and, to refresh, the old dumps. Follows no link. */
  static void clear(Path root, boolean refresh, PassContext context) throws IOException {
    Files.deleteIfExists(root.resolve(Layout.MANIFEST));
    Files.deleteIfExists(root.resolve(Layout.UNFINISHED));
    for (Path entry : list(root.resolve(Layout.PRIVATE))) {
      if (entry.equals(root.resolve(Layout.INPUTS)) || entry.equals(root.resolve(Layout.UNITS))) {
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          deleteAll(list(entry));
        }
        Files.delete(entry);
      } else if (entry.toString().endsWith(".tmp")) {
        Files.delete(entry);
      }
    }
    List<Path> dumps = new ArrayList<>();
    String obstacle = Files.isSymbolicLink(root) ? "it is a link" : null;
    for (Path entry : list(root)) {
      String name = entry.getFileName().toString();
      if (Layout.isDumpName(name) && Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
        dumps.add(entry);
      } else if (obstacle == null && !name.equals(Layout.PRIVATE)) {
        obstacle = name + (Files.isSymbolicLink(entry) ? " is a link" : " is not a dump");
      }
    }
    if (refresh && obstacle == null) {
      deleteAll(dumps);
    } else if (refresh) {
      context.warn(
          root
              + ": not refreshed, because "
              + obstacle
              + (dumps.isEmpty() ? "" : "; older files remain"));
    } else if (!dumps.isEmpty()) {
      context.warn(
          root + ": older files remain unless this run replaces them; refresh removes them");
    }
  }

  private static List<Path> list(Path directory) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
      for (Path entry : stream) {
        entries.add(entry);
      }
    }
    Collections.sort(entries);
    return entries;
  }

  private static void deleteAll(List<Path> files) throws IOException {
    for (Path file : files) {
      Files.delete(file);
    }
  }
}
