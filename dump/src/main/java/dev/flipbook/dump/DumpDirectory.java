package dev.flipbook.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.internal.DumpOption;
import dev.flipbook.dump.internal.EarlierRun;
import dev.flipbook.dump.internal.Layout;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Json;
import dev.flipbook.text.LockFile;
import dev.flipbook.text.TextFiles;
import dev.flipbook.text.WatchLog;
import dev.flipbook.text.WrittenFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files of one run. Each appears whole, and before the manifest line that names it. */
final class DumpDirectory {
  /** Small enough for the JDK's cached native buffer to stay in the processor's cache. */
  private static final int CHUNK = 128 << 10;

  private final DumpOptions options;
  private final PassContext context;
  private final Map<String, @Nullable Object> header;
  private final Optional<String> name;
  private final boolean keepsOtherRuns;
  private final RunningSteps running = new RunningSteps();
  private final Path wanted;
  private volatile Path root;
  private final StringBuilder waitingLines = new StringBuilder();
  private final List<String> dumps = new ArrayList<>();
  private @Nullable LockFile claim;
  private volatile @Nullable WrittenFiles written;
  private @Nullable OutputStream manifest;
  private @Nullable IOException manifestFailure;
  private boolean closed;
  private boolean hadError;
  private long spent;
  private volatile boolean overBudget;

  /**
   * Prepares a directory, and touches nothing yet.
   *
   * @param dropped how many steps a flight recorder has lost from the start
   */
  DumpDirectory(DumpOptions options, PassContext context, Optional<String> name, long dropped) {
    this.options = options;
    this.context = context;
    this.name = name;
    this.wanted = options.destination().of(name);
    this.root = wanted;
    // One instrument may write many such runs, and none of them may take another's place.
    this.keepsOtherRuns =
        options.keepsOtherRuns() || options.isConditional() || !name.equals(context.name());
    this.header = Json.object("format", Layout.FORMAT, "version", Layout.VERSION);
    name.ifPresent(run -> header.put("name", run));
    if (dropped > 0) {
      header.put("dropped_steps", dropped);
    }
  }

  /** Returns where the dump is, once it has been started. */
  synchronized Optional<Path> place() {
    return manifest == null ? Optional.empty() : Optional.of(root);
  }

  /** Takes the directory and starts the manifest, unless that has been done. */
  synchronized void open() {
    if (manifest != null) {
      return;
    }
    try {
      if (claim == null) {
        claim();
      }
      written = EarlierRun.clear(root, options.get(DumpOption.REFRESH), context::warn);
      Files.createDirectories(root.resolve(Layout.INPUTS));
      running.open(root.resolve(Layout.UNFINISHED));
      place(
          Layout.MANIFEST, "manifest", (Json.write(header) + "\n" + waitingLines).getBytes(UTF_8));
      manifest = Files.newOutputStream(root.resolve(Layout.MANIFEST), StandardOpenOption.APPEND);
      WatchLog.add("dump", root);
      if (!root.equals(wanted) && !options.isConditional()) {
        context.warn(wanted + " holds another run, so this one is dumped to " + root);
      }
    } catch (IOException e) {
      throw new CannotWrite(root, e);
    }
  }

  private void claim() throws IOException {
    if (keepsOtherRuns) {
      root =
          options.destination().nextFree(wanted, each -> !isAnotherNames(each) && tryClaim(each));
      return;
    }
    root = Destination.firstFree(wanted, each -> !isAnotherNames(each));
    if (!tryClaim(root)) {
      throw new CannotWrite(root, "another run is dumping here");
    }
  }

  /** Two names can still lead to one directory, as on a file system that ignores case. */
  private boolean isAnotherNames(Path directory) throws IOException {
    return options.destination().hasName() && EarlierRun.hasOtherName(directory, name);
  }

  private boolean tryClaim(Path directory) throws IOException {
    Path own = directory.resolve(Layout.PRIVATE);
    if (Files.isSymbolicLink(own)) {
      throw new CannotWrite(own, "can't write: it is a link");
    }
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    LockFile lock = LockFile.tryIn(Files.createDirectories(own));
    if (lock != null && keepsOtherRuns && WatchLog.isRecent(directory.resolve(Layout.MANIFEST))) {
      lock.close();
      return false;
    }
    claim = lock;
    return lock != null;
  }

  /** Notes that a step has begun, or has ended. */
  synchronized void setRunning(Step step, boolean isRunning) {
    if (options.isConditional()) {
      return; // A flight recorder writes steps that are long over.
    }
    try {
      if (isRunning) {
        running.add(step);
      } else {
        running.remove(step);
      }
    } catch (IOException e) {
      throw new CannotWrite(root.resolve(Layout.UNFINISHED), e);
    }
  }

  boolean isOverBudget() {
    return overBudget;
  }

  /**
   * Returns the name for a step's dump, which is {@code 007_dce.2.ir} if the usual one is taken.
   */
  String nameFor(Step step, String extension) {
    String usual = spelt(Layout.dumpName(step.number(), step.name(), extension));
    int dot = usual.lastIndexOf('.');
    String free = usual;
    for (int n = 2; !requireNonNull(written).mayWrite(free); n++) {
      free = usual.substring(0, dot) + "." + n + usual.substring(dot);
    }
    if (!free.equals(usual)) {
      context.warn(
          root.resolve(usual) + " holds what Flipbook did not write, so the dump is " + free);
    }
    return free;
  }

  /** Returns a name in ASCII if the locale can't spell it. */
  private String spelt(String file) {
    try {
      return root.resolve(file).getFileName().toString();
    } catch (InvalidPathException e) {
      return file.replaceAll("\\P{ASCII}", "_");
    }
  }

  /**
   * Writes a text of the IR, after its index if it has one. Returns false if the budget has no room
   * for it.
   */
  boolean write(String file, Step step, Snapshot snapshot) {
    byte[] bytes = snapshot.text(this).getBytes(UTF_8);
    String index = snapshot.takeIndex();
    if (!spend(bytes.length, step)) {
      return false;
    }
    boolean isDump = !file.startsWith(Layout.PRIVATE);
    try {
      if (isDump) {
        requireNonNull(written).note(file, bytes);
      }
      if (index != null) {
        Files.createDirectories(root.resolve(Layout.UNITS));
        place(Layout.indexName(file), Long.toString(step.number()), index.getBytes(UTF_8));
      }
      place(file, Long.toString(step.number()), bytes);
    } catch (IOException e) {
      throw new CannotWrite(root.resolve(file), e);
    }
    if (isDump) {
      synchronized (this) {
        dumps.add(file);
      }
    }
    return true;
  }

  String read(String file) {
    try {
      return new String(Files.readAllBytes(root.resolve(file)), UTF_8);
    } catch (IOException e) {
      throw new FlipbookException(root.resolve(file) + ": can't read: " + TextFiles.reason(e));
    }
  }

  /** Adds a line to the manifest. Lines wait until the directory is open. */
  synchronized void append(Map<String, @Nullable Object> entry) {
    if (closed) {
      return;
    }
    String line = Json.write(entry) + "\n";
    if (manifest == null) {
      waitingLines.append(line);
      return;
    }
    // A failed write may have left half a line, which readers forgive only at the very end.
    if (manifestFailure == null) {
      try {
        manifest.write(line.getBytes(UTF_8));
        return;
      } catch (IOException e) {
        manifestFailure = e;
      }
    }
    throw new CannotWrite(root.resolve(Layout.MANIFEST), manifestFailure);
  }

  /** Leaves the dump marked as unfinished for good, since steps may be missing from it. */
  synchronized void noteError() {
    hadError = true;
  }

  synchronized void close() {
    closed = true;
    LockFile held = claim;
    WrittenFiles record = written;
    try (held;
        record) {
      if (manifest != null) {
        running.close();
        manifest.close();
        widenNames();
        if (manifestFailure == null && !hadError) {
          Files.delete(root.resolve(Layout.UNFINISHED));
        }
      }
    } catch (IOException e) {
      throw new CannotWrite(root, e);
    }
  }

  private synchronized boolean spend(int bytes, Step step) {
    if (!overBudget && bytes > options.get(DumpOption.BUDGET) - spent) {
      overBudget = true;
      context.warn(
          root
              + ": the dump budget of "
              + options.get(DumpOption.BUDGET)
              + " bytes was reached at "
              + step
              + "; from there on steps are listed without their IR");
    }
    spent += bytes;
    return !overBudget;
  }

  private void place(String file, String owner, byte[] bytes) throws IOException {
    Path temporary = root.resolve(Layout.PRIVATE).resolve(owner + ".tmp");
    try {
      try (OutputStream out = Files.newOutputStream(temporary)) {
        for (int from = 0; from < bytes.length; from += CHUNK) {
          out.write(bytes, from, Math.min(CHUNK, bytes.length - from));
        }
      }
      Files.move(temporary, root.resolve(file), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Files.deleteIfExists(temporary);
      throw e;
    }
  }

  private void widenNames() throws IOException {
    int width = 0;
    for (String dump : dumps) {
      width = Math.max(width, dump.indexOf('_'));
    }
    WrittenFiles record = requireNonNull(written);
    for (String dump : dumps) {
      String wide = Layout.widened(dump, width);
      if (!wide.equals(dump) && record.owns(dump) && record.mayWrite(wide)) {
        record.note(wide, root.resolve(dump));
        Files.move(root.resolve(dump), root.resolve(wide), StandardCopyOption.ATOMIC_MOVE);
      }
    }
  }
}
