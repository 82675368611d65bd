package dev.flipbook.listing;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Bytes of UTF-8 that sections point into, so that a large run's text can stay on disk. */
public interface Source {
  /** Fills a buffer from a position on, or as far as there are bytes. */
  void read(long position, ByteBuffer into);

  /** Returns the file that the bytes are of, for messages. */
  String origin();

  /** Returns whether Flipbook wrote these bytes, so that even their line ends are the IR's own. */
  default boolean isExact() {
    return false;
  }

  /**
   * Returns the location that is stored beside the text for a line, counted from the one at an
   * offset.
   */
  default @Nullable SourceLocation location(long offset, int line) {
    return null;
  }

  static Source of(byte[] bytes, String origin) {
    return new Source() {
      @Override
      public void read(long position, ByteBuffer into) {
        into.put(bytes, (int) position, Math.min(into.remaining(), bytes.length - (int) position));
      }

      @Override
      public String origin() {
        return origin;
      }
    };
  }

  /** Returns a stretch of an open file. */
  static Source of(FileChannel channel, long start, long length, Path origin) {
    return new Stretch(channel, start, length, origin);
  }

  /** Opens the file for each reading: a directory can hold more files than may be open. */
  static Source of(Path file) {
    return new WholeFile(file);
  }

  static InputException unreadable(Path path, IOException cause) {
    return new InputException(path + ": " + TextFiles.reason(cause));
  }

  /** Some bytes of an open channel, which hold a file or a copy of it. */
  record Stretch(FileChannel channel, long start, long length, Path file) implements Source {
    @Override
    public void read(long position, ByteBuffer into) {
      into.limit(into.position() + (int) Math.min(into.remaining(), length - position));
      try {
        long shift = start + position - into.position();
        while (into.hasRemaining()) {
          if (channel.read(into, shift + into.position()) < 0) {
            throw new InputException(file + ": became shorter while it was being read");
          }
        }
      } catch (IOException e) {
        throw unreadable(file, e);
      }
    }

    @Override
    public String origin() {
      return file.toString();
    }
  }

  /** A file that is not kept open. */
  record WholeFile(Path file) implements Source {
    @Override
    public void read(long position, ByteBuffer into) {
      // A channel would refuse a thread that a failed compiler has left interrupted.
      try (InputStream in = Files.newInputStream(file)) {
        in.skipNBytes(position);
        int start = into.arrayOffset() + into.position();
        into.position(into.position() + in.readNBytes(into.array(), start, into.remaining()));
      } catch (IOException e) {
        throw unreadable(file, e);
      }
    }

    @Override
    public String origin() {
      return file.toString();
    }
  }

  /** Bytes as Flipbook wrote them. */
  record Exact(Source bytes) implements Source {
    @Override
    public void read(long position, ByteBuffer into) {
      bytes.read(position, into);
    }

    @Override
    public String origin() {
      return bytes.origin();
    }

    @Override
    public boolean isExact() {
      return true;
    }
  }
}
