package dev.flipbook.dump.read.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import dev.flipbook.dump.internal.Layout;
import dev.flipbook.listing.Source;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.TextFiles;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a run, as plain UTF-8 that can be read at any offset, and what the user should be
 * told about them. A file that is not stored so is copied to a temporary file.
 */
public final class Input implements AutoCloseable {
  public static final String SHARED_NUMBERS =
      "some files share a number, so they may be from more than one run";
  public static final String SEVERAL_INPUTS =
      "it holds more than one input; each is compared only with itself";

  private static final int MOST_NAMED = 3;

  /** What a build leaves beside its dumps, and nobody would take for one. */
  private static final Pattern NO_DUMP =
      Pattern.compile(
          "\\..*|[^.]*|.*\\.(?i:[chosad]|cc|cpp|cxx|hpp|f90|rs|go|kt|scala|java|sh|so|out|exe|obj|bc|rlib|rmeta|class|jar|dot)");

  private static final int BUFFER = 1 << 16;
  private static final byte[] ZIP = {'P', 'K', 3, 4};

  private final Path given;
  private Path root;
  private final Charset charset;
  private final Consumer<String> progress;
  private final Set<String> notices = new LinkedHashSet<>();
  private final Map<Path, Source> copies = new HashMap<>();
  private final Set<Path> claimed = new HashSet<>();
  private final Map<Integer, List<Path>> walks = new HashMap<>();
  private int depth;
  private final Closer closer = Closer.create();
  private @Nullable FileChannel spool;

  public Input(Path root, Charset charset, Consumer<String> progress) {
    this.given = root;
    this.root = root;
    this.charset = charset;
    this.progress = progress;
  }

  /** Returns the path that the user gave. */
  public Path given() {
    return given;
  }

  /** Returns the run's directory or log, which may lie inside a zip file. */
  public Path root() {
    return root;
  }

  /** If the path is a zip file, goes inside it, and past any folder that only holds another. */
  public void enterArchive() {
    try {
      if (!Files.isRegularFile(root) || !startsWith(root, ZIP)) {
        return;
      }
      root = closer.register(FileSystems.newFileSystem(root)).getPath("/");
      while (Files.isDirectory(root) && !Files.exists(root.resolve(Layout.MANIFEST))) {
        try (Stream<Path> listed = Files.list(root)) {
          List<Path> entries =
              listed.filter(path -> !nameOf(path).matches("__MACOSX|\\.DS_Store")).toList();
          if (entries.size() != 1
              || (Files.isRegularFile(entries.get(0))
                  && nameOf(entries.get(0)).matches("\\d+[-_].*\\.(?!log|txt).*"))) {
            return;
          }
          root = entries.get(0);
        }
      }
    } catch (IOException | ProviderNotFoundException e) {
      throw new InputException(given + ": is a zip file that is damaged or cut off", e);
    }
  }

  private static boolean startsWith(Path file, byte[] mark) {
    byte[] start = new byte[mark.length];
    Source.of(file).read(0, ByteBuffer.wrap(start));
    return Arrays.equals(start, mark);
  }

  /** Opens a file that Flipbook wrote, whose every byte is the IR's own. */
  public synchronized Source exact(Path file) {
    try {
      if (isPacked(file) && !copies.containsKey(file)) {
        FileChannel to = spool();
        long start = to.size();
        copies.put(
            file, Source.of(to, start, Files.copy(file, Channels.newOutputStream(to)), file));
      }
      return new Source.Exact(copies.getOrDefault(file, Source.of(file)));
    } catch (IOException e) {
      throw Source.unreadable(file, e);
    }
  }

  private boolean isPacked(Path file) {
    return !file.getFileSystem().equals(given.getFileSystem());
  }

  private FileChannel spool() throws IOException {
    if (spool == null) {
      Path temporary = Files.createTempFile("flipbook", ".log");
      spool = closer.register(FileChannel.open(temporary, READ, WRITE, DELETE_ON_CLOSE));
    }
    return spool;
  }

  public void report(String status) {
    progress.accept(status);
  }

  public void notice(String text) {
    notices.add(text);
  }

  public List<String> notices() {
    return List.copyOf(notices);
  }

  /** Returns the files whose names match, down to some depth. */
  public List<Path> files(Pattern name, int depth) {
    return files(depth).stream().filter(path -> name.matcher(nameOf(path)).matches()).toList();
  }

  /** Returns all files, down to some depth. */
  public List<Path> files(int depth) {
    this.depth = depth;
    return walks.computeIfAbsent(depth, this::walk);
  }

  private List<Path> walk(int deepest) {
    // The dot makes the walk enter a root that is a link.
    try (Stream<Path> paths = Files.walk(root.resolve("."), deepest)) {
      return paths
          .filter(Files::isRegularFile)
          .map(path -> root.resolve(root.resolve(".").relativize(path)))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw Source.unreadable(root, e);
    } catch (UncheckedIOException e) {
      throw Source.unreadable(root, requireNonNull(e.getCause()));
    }
  }

  /** Says that the reader has accounted for these files. */
  public void claim(List<Path> files) {
    claimed.addAll(files);
  }

  /** Forgets what an earlier reader listed, since the next one may look elsewhere. */
  public void startReading() {
    depth = 0;
  }

  /** Names the files that the reader listed, and did not claim. */
  public void noticeUnclaimed() {
    noticeLeftOut(
        walks.getOrDefault(depth, List.of()).stream()
            .filter(file -> !claimed.contains(file) && !NO_DUMP.matcher(nameOf(file)).matches())
            .toList(),
        "not named like the dumps");
  }

  /** Says that some files, if there are any, were not read, and why. */
  public void noticeLeftOut(List<Path> files, String why) {
    if (!files.isEmpty()) {
      notice("left out, as " + why + ": " + list(files));
    }
  }

  /** Names the first few of some files. */
  public String list(List<Path> files) {
    return files.stream().limit(MOST_NAMED).map(this::pathOf).collect(Collectors.joining(", "))
        + (files.size() > MOST_NAMED ? " and " + (files.size() - MOST_NAMED) + " more files" : "");
  }

  /** Returns a file's path inside the run's directory, with slashes. */
  public String pathOf(Path file) {
    return root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), "/");
  }

  /** Keeps on disk a text that a reader has put together. */
  public synchronized Source store(List<String> lines) {
    try {
      FileChannel to = spool();
      long start = to.size();
      Channels.newOutputStream(to).write((String.join("\n", lines) + "\n").getBytes(UTF_8));
      return Source.of(to, start, to.size() - start, root);
    } catch (IOException e) {
      throw Source.unreadable(root, e);
    }
  }

  public static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  /** Opens a dump file that another compiler wrote. */
  public synchronized Source dump(Path file) {
    try {
      if (!copies.containsKey(file) && !isPlain(file, false)) {
        copies.put(file, copy(file, LogCleaner::withoutColours));
      }
      return copies.getOrDefault(file, Source.of(file));
    } catch (IOException e) {
      throw Source.unreadable(file, e);
    }
  }

  /** Opens a log, which may be a pipe, and undoes what a terminal or a CI service did to it. */
  public synchronized Source log(Path file) {
    try {
      if (isPlain(file, true)) {
        FileChannel channel = closer.register(FileChannel.open(file));
        return Source.of(channel, 0, channel.size(), file);
      }
      report("unpacking");
      return copy(file, LogCleaner::clean);
    } catch (IOException e) {
      throw Source.unreadable(file, e);
    }
  }

  /** Neither a byte order mark nor gzip's mark is ASCII. A colour code may come anywhere. */
  private boolean isPlain(Path file, boolean log) throws IOException {
    if (!charset.equals(UTF_8) || isPacked(file) || !Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String top = new String(in.readNBytes(BUFFER), UTF_8);
      return top.chars().limit(4).allMatch(c -> c < 0x80)
          && (log
              ? LogCleaner.isClean(top, in)
              : LogCleaner.hasLineFeeds(top) && !top.contains("\u001b["));
    }
  }

  private Source copy(Path file, UnaryOperator<String> cleaner) throws IOException {
    FileChannel to = spool();
    long start = to.size();
    try (Reader text = TextFiles.reader(inflated(Files.newInputStream(file)), charset)) {
      LogCleaner.copy(text, cleaner, Channels.newOutputStream(to));
    }
    return Source.of(to, start, to.size() - start, file);
  }

  private InputStream inflated(InputStream file) throws IOException {
    InputStream raw =
        new BufferedInputStream(
            new FilterInputStream(file) {
              @Override
              public int available() {
                return 1; // A pipe can't tell, and gzip must look on, as in `cat a.gz b.gz`.
              }
            });
    raw.mark(2);
    boolean gzip = (raw.read() | raw.read() << 8) == GZIPInputStream.GZIP_MAGIC;
    raw.reset();
    return !gzip
        ? raw
        : new GZIPInputStream(raw, BUFFER) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
              return super.read(bytes, offset, length);
            } catch (EOFException e) {
              notice("the gzip stream is cut off");
              return -1;
            }
          }
        };
  }

  @Override
  public void close() {
    try {
      closer.close();
    } catch (IOException e) {
      throw Source.unreadable(root, e);
    }
  }
}
