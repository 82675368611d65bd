package dev.flipbook.hosts.natives.bisect;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The files that one call of a compiler wrote in a trial. Removing them is how any build system is
 * made to compile again. A file that the call did not write, or that has changed since the trial,
 * is never removed.
 */
final class Outputs {
  private final Map<Path, String> stamps = new HashMap<>();
  private boolean settled;

  /** Looks at the files that a call may write, before it starts. */
  Outputs(List<Path> files) {
    files.forEach(file -> stamps.put(file, stamp(file)));
  }

  /** Returns what tells one version of a plain file from another, or nothing if there is none. */
  static String stamp(Path file) {
    try {
      BasicFileAttributes is =
          Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
      return is.isRegularFile()
          ? is.size() + " " + is.lastModifiedTime().to(TimeUnit.NANOSECONDS) + " " + is.fileKey()
          : "";
    } catch (IOException missing) {
      return "";
    }
  }

  /** Looks again once the trial has ended, since the build may strip or sign what was written. */
  void settle() {
    if (!settled) {
      stamps.entrySet().removeIf(file -> file.getValue().equals(stamp(file.getKey())));
      stamps.replaceAll((file, old) -> stamp(file));
      stamps.values().removeIf(String::isEmpty);
      settled = true;
    }
  }

  void remove() {
    settle();
    stamps.forEach(
        (file, stamp) -> {
          if (stamp.equals(stamp(file))) {
            file.toFile().delete();
          }
        });
  }
}
