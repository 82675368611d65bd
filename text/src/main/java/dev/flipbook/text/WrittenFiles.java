package dev.flipbook.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Flipbook's record of the files that it wrote in one directory, which are all that it may remove
 * or replace there. Each line has a file's size, checksum and name, so a file that someone has
 * edited is no longer Flipbook's. A file is noted before it is written, so a killed run's record is
 * complete. Thread-safe; the caller keeps other processes out.
 */
public final class WrittenFiles implements Closeable {
  private final Path directory;
  private final Path record;
  private final Set<String> lines = new HashSet<>();
  private final Set<String> names = new HashSet<>();
  private @Nullable OutputStream end;

  /** Reads the record, which need not exist yet. */
  public WrittenFiles(Path directory, Path record) throws IOException {
    this.directory = directory;
    this.record = record;
    if (Files.isRegularFile(record, NOFOLLOW_LINKS)) {
      new String(Files.readAllBytes(record), UTF_8).lines().forEach(this::remember);
    }
  }

  /** Returns the size and the CRC-32C of some content. */
  public static String checksum(byte[] content) {
    CRC32C crc = new CRC32C();
    crc.update(content);
    return content.length + "-" + Long.toHexString(crc.getValue());
  }

  /** Returns the same of a file, or nothing if it is no plain file that can be read. */
  public static String checksum(Path file) {
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return "";
    }
    CRC32C crc = new CRC32C();
    try (InputStream in = new CheckedInputStream(Files.newInputStream(file), crc)) {
      long size = in.transferTo(OutputStream.nullOutputStream());
      return size + "-" + Long.toHexString(crc.getValue());
    } catch (IOException unreadable) {
      return "";
    }
  }

  /** Returns whether a record is kept here at all. Releases before 0.3 kept none. */
  public boolean isKept() {
    return Files.exists(record, NOFOLLOW_LINKS);
  }

  /** Returns whether the file is there, just as Flipbook wrote it. */
  public synchronized boolean owns(String name) {
    return names.contains(name) && lines.contains(lineFor(directory.resolve(name), name));
  }

  /** Returns whether writing a file of this name would lose nothing of anyone else's. */
  public boolean mayWrite(String name) {
    return !Files.exists(directory.resolve(name), NOFOLLOW_LINKS) || owns(name);
  }

  /** Notes a file that is about to be written. */
  public void note(String name, byte[] content) throws IOException {
    append(checksum(content) + " " + name);
  }

  /** Notes that a file of this name holds, or is about to hold, what this file does now. */
  public void note(String name, Path content) throws IOException {
    if (Files.isRegularFile(content, NOFOLLOW_LINKS)) {
      append(lineFor(content, name));
    }
  }

  /** Returns the files that are Flipbook's, and drops every other line from the record. */
  public synchronized List<Path> prune() throws IOException {
    List<Path> owned = new ArrayList<>();
    if (!isKept()) {
      return owned;
    }
    close();
    // The directory is listed, so no line of a record can lead out of it.
    List<String> kept = new ArrayList<>();
    try (Stream<Path> entries = Files.list(directory)) {
      for (Path entry : entries.sorted().toList()) {
        String name = entry.getFileName().toString();
        String line = names.contains(name) ? lineFor(entry, name) : null;
        if (line != null && lines.contains(line)) {
          owned.add(entry);
          kept.add(line);
        }
      }
    }
    lines.clear();
    names.clear();
    kept.forEach(this::remember);
    if (kept.isEmpty()) {
      Files.delete(record);
      Files.createFile(record);
    } else {
      TextFiles.write(record, String.join("\n", kept) + "\n");
    }
    return owned;
  }

  /** Removes the files that are Flipbook's. The record stays, and is empty. */
  public synchronized void removeAll() throws IOException {
    for (Path file : prune()) {
      Files.delete(file);
    }
    prune();
  }

  @Override
  public synchronized void close() throws IOException {
    OutputStream open = end;
    end = null;
    if (open != null) {
      open.close();
    }
  }

  private static String lineFor(Path content, String name) {
    return checksum(content) + " " + name;
  }

  private synchronized void append(String line) throws IOException {
    if (lines.contains(line)) {
      return;
    }
    if (end == null) {
      end = Files.newOutputStream(record, CREATE, APPEND, NOFOLLOW_LINKS);
    }
    end.write((line + "\n").getBytes(UTF_8));
    remember(line);
  }

  private void remember(String line) {
    int space = line.indexOf(' ');
    if (space > 0) {
      lines.add(line);
      names.add(line.substring(space + 1));
    }
  }
}
