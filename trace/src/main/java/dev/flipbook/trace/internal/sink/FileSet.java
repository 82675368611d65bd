package dev.flipbook.trace.internal.sink;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.TextFiles;
import dev.flipbook.trace.internal.process.Machine;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The files of one recording, whose names start with the id of the process. */
public final class FileSet implements AutoCloseable {
  static final String AGENT_INFO = "agent_info.csv";

  private final Path directory;
  private final String prefix;
  private final List<Output> outputs = new ArrayList<>();

  /**
   * A file that is written in whole records, so that it stays readable if the JVM is killed or the
   * disk fills up.
   */
  static final class Output extends Bytes {
    private static final int FULL = 1 << 16;

    private final Path path;

    /** Not a channel, which an interrupt would close. */
    private final RandomAccessFile file;

    private long written;

    private Output(Path path, boolean isClaimed) throws IOException {
      this.path = path;
      // Through Files first, whose errors tell the cause apart from the path.
      if (!isClaimed) {
        Files.createFile(path);
      }
      file = new RandomAccessFile(path.toFile(), "rw");
    }

    void endRecord() {
      if (size() >= FULL) {
        flush();
      }
    }

    /** Writes what is waiting, and then this over the first bytes. Nothing may follow. */
    void replaceStart(String text) {
      flush();
      try {
        file.seek(0);
        file.write(Bytes.of(text));
      } catch (IOException e) {
        throw cannotWrite(path, e);
      }
    }

    void flush() {
      try {
        writeTo(file);
        written += size();
      } catch (IOException e) {
        dropPartialRecord(e);
        throw cannotWrite(path, e);
      } finally {
        truncate(0);
      }
    }

    private void dropPartialRecord(IOException failure) {
      try {
        file.setLength(written);
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
    }
  }

  /** Takes {@code <pid>} or, if any file's name starts that way, {@code <pid>-2} and so on. */
  public FileSet(Path directory) {
    this.directory = directory;
    try {
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      Set<String> taken = prefixesIn(directory);
      String name = Long.toString(Machine.PID);
      for (int n = 2;
          taken.contains(name) || !claim(directory.resolve(name + "_" + AGENT_INFO));
          n++) {
        name = Machine.PID + "-" + n;
      }
      prefix = name + "_";
    } catch (IOException e) {
      throw cannotWrite(directory, e);
    }
  }

  private static Set<String> prefixesIn(Path directory) throws IOException {
    Set<String> prefixes = new HashSet<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, Machine.PID + "*_*")) {
      for (Path file : files) {
        prefixes.add(file.getFileName().toString().split("_", 2)[0]);
      }
    }
    return prefixes;
  }

  private static boolean claim(Path file) throws IOException {
    try {
      Files.createFile(file);
      return true;
    } catch (FileAlreadyExistsException taken) {
      return false;
    }
  }

  public Path path(String kind) {
    return directory.resolve(prefix + kind);
  }

  Output open(String kind) {
    try {
      Output output = new Output(path(kind), kind.equals(AGENT_INFO));
      outputs.add(output);
      return output;
    } catch (IOException e) {
      throw cannotWrite(path(kind), e);
    }
  }

  public void flush() {
    outputs.forEach(Output::flush);
  }

  @Override
  public void close() {
    FlipbookException failure = null;
    for (Output output : outputs) {
      try (RandomAccessFile closing = output.file) {
        output.flush();
      } catch (FlipbookException e) {
        failure = e;
      } catch (IOException e) {
        failure = cannotWrite(output.path, e);
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  static FlipbookException cannotWrite(Path path, IOException e) {
    return new FlipbookException(path + ": can't write the trace: " + TextFiles.reason(e));
  }
}
