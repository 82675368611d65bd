package dev.flipbook.instruments.bisect;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Gives one stream to every run. It is read only as the runs take it, and kept in a file, because
 * it may be large, endless, or a pipe that stays open and that the command never reads.
 */
final class SharedInput {
  private static final int CHUNK = 1 << 16;

  private final InputStream source;
  private final Path kept;
  private volatile long length;
  private boolean ended;
  private volatile @Nullable IOException failure;

  SharedInput(InputStream source, Path kept) {
    this.source = source;
    this.kept = kept;
  }

  /** Starts to copy the input to a process, until either ends. */
  void sendTo(OutputStream process) throws IOException {
    // Opened here, since the thread may start after the run, when its directory is being removed.
    RandomAccessFile file = new RandomAccessFile(kept.toFile(), "rw");
    Thread sender = new Thread(() -> send(file, process), "flipbook-bisect-input");
    sender.setDaemon(true);
    sender.start();
  }

  /** Throws if some run got less than the whole input. */
  void check() {
    IOException cause = failure;
    if (cause != null) {
      throw new FlipbookException("can't pass on standard input: " + TextFiles.reason(cause));
    }
  }

  private void send(RandomAccessFile file, OutputStream process) {
    try (file;
        process) {
      byte[] chunk = new byte[CHUNK];
      long position = 0;
      for (int count; (count = read(file, position, chunk)) > 0; position += count) {
        process.write(chunk, 0, count);
        process.flush();
      }
    } catch (IOException e) {
      // The process has ended, or closed its input.
    }
  }

  private int read(RandomAccessFile file, long position, byte[] chunk) {
    try {
      // What is kept is read without the lock, which an earlier run may hold while it waits.
      if (position == length) {
        fetch(position, file, chunk);
      }
      file.seek(position);
      return file.read(chunk, 0, (int) Math.min(chunk.length, length - position));
    } catch (IOException e) {
      failure = e;
      return -1;
    }
  }

  private synchronized void fetch(long position, RandomAccessFile file, byte[] chunk)
      throws IOException {
    if (position == length && !ended) {
      int count = source.read(chunk);
      ended = count < 0;
      file.seek(position);
      file.write(chunk, 0, Math.max(count, 0));
      length = position + Math.max(count, 0);
    }
  }
}
