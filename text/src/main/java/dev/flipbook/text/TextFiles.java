package dev.flipbook.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns bytes into text, writes text whole or not at all, and words the failures.
 *
 * <p>A byte order mark gives the encoding. Without one it is the given charset, or UTF-8 if that is
 * null. A byte that is not valid in the encoding reads as U+FFFD, which suits text that is only
 * shown. Where such a byte could change a result, use a "marked" form and see {@link StrayBytes}.
 */
public final class TextFiles {
  private static final String REPLACEMENT = "\uFFFD";

  private TextFiles() {}

  /** Reads a file that has no {@code --encoding}, such as one that Flipbook wrote. */
  public static String read(Path file) {
    return read(file, null);
  }

  /**
   * Reads a whole file. Every kind of line end becomes a line feed.
   *
   * @throws InputException if it is missing, unreadable, too large or binary
   */
  public static String read(Path file, @Nullable Charset charset) {
    return StrayBytes.replaced(readMarked(file, charset));
  }

  /** Reads a whole file as {@link #read} does, but marks stray bytes. */
  public static String readMarked(Path file, @Nullable Charset charset) {
    if (Files.isDirectory(file)) {
      throw new InputException(file + ": is a directory");
    }
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > Limits.FILE_BYTES) {
        throw tooLarge(file.toString());
      }
      return readMarked(in, file.toString(), charset);
    } catch (IOException e) {
      throw new InputException(file + ": " + reason(e));
    }
  }

  /** Reads a stream to its end as {@link #read} does, but marks stray bytes. */
  public static String readMarked(InputStream in, String origin, @Nullable Charset charset)
      throws IOException {
    byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
    if (bytes.length > Limits.FILE_BYTES) {
      throw tooLarge(origin);
    }
    StringWriter decoded = new StringWriter(bytes.length);
    markedReader(new ByteArrayInputStream(bytes), charset).transferTo(decoded);
    String text = decoded.toString();
    requireText(text, origin);
    return text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
  }

  /**
   * Refuses what was decoded from a binary file, or from its start.
   *
   * @throws InputException if it holds a NUL, as no text does
   */
  public static void requireText(String decoded, String origin) {
    if (decoded.indexOf('\0') >= 0) {
      throw new InputException(
          origin
              + ": is a binary file, not text; for UTF-16 with no byte order mark, give --encoding");
    }
  }

  /** Reads a stream of any length. It drops the byte order mark, and leaves line ends alone. */
  public static Reader reader(InputStream in, @Nullable Charset charset) throws IOException {
    return decode(in, charset, REPLACEMENT);
  }

  /** Reads a stream as {@link #reader} does, but marks stray bytes. */
  public static Reader markedReader(InputStream in, @Nullable Charset charset) throws IOException {
    return decode(in, charset, String.valueOf(StrayBytes.MARK));
  }

  private static Reader decode(InputStream in, @Nullable Charset charset, String forStrayByte)
      throws IOException {
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get();
    Charset encoding =
        bytes.hasBOM()
            ? Charset.forName(bytes.getBOMCharsetName())
            : Objects.requireNonNullElse(charset, UTF_8);
    return new InputStreamReader(
        bytes,
        encoding
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(forStrayByte));
  }

  /**
   * Writes UTF-8 through a temporary file, so that a failure leaves what was there. A file keeps
   * its permissions, and a read-only one is refused. A device or a pipe is written in place.
   *
   * @throws FlipbookException if it can't be written
   */
  public static void write(Path file, String text) {
    try {
      boolean exists = Files.exists(file);
      if (isDeviceName(file.toString()) || (exists && !Files.isRegularFile(file))) {
        String shown = Terminal.isTerminal(file) ? Labels.visible(text) : text;
        Files.write(file, shown.getBytes(UTF_8), StandardOpenOption.APPEND);
        return;
      }
      if (exists && !Files.isWritable(file)) {
        throw new AccessDeniedException(file.toString());
      }
      Path target = exists ? file.toRealPath() : file.toAbsolutePath();
      Path temporary =
          target.resolveSibling(
              ".flipbook-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
      try {
        Files.createFile(temporary);
        if (exists && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
        }
        Files.write(temporary, text.getBytes(UTF_8));
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException e) {
      throw new FlipbookException(file + ": can't write: " + reason(e));
    }
  }

  /** Behind /dev/stdout may be a plain file, which the shell has opened and perhaps appends to. */
  private static boolean isDeviceName(String name) {
    return name.matches(File.separatorChar == '/' ? "/dev/(std(out|err)|fd/\\d+)" : "(?i)nul");
  }

  /** Returns the cause of an I/O failure in plain words, without the path. */
  public static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (e instanceof NotDirectoryException || e instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    }
    String reason = e instanceof FileSystemException system ? system.getReason() : e.getMessage();
    return reason == null || reason.isEmpty()
        ? e.getClass().getSimpleName()
        : Character.toLowerCase(reason.charAt(0)) + reason.substring(1);
  }

  private static InputException tooLarge(String origin) {
    return new InputException(
        origin + ": is larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MB");
  }
}
