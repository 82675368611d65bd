package dev.flipbook.dump;

import dev.flipbook.dump.internal.Layout;
import dev.flipbook.pipeline.FlipbookException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps other live runs out of a directory. The system ends the claim of a killed process. */
final class DirectoryClaim implements Closeable {
  /**
   * Asked before the lock, because closing any channel to a file drops the process's lock on it.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path key;
  private @Nullable FileChannel channel;

  private DirectoryClaim(Path key) {
    this.key = key;
  }

  /** Creates the directory if need be, and claims it. */
  static DirectoryClaim take(Path root) throws IOException {
    Path own = root.resolve(Layout.PRIVATE);
    if (Files.isSymbolicLink(own)) {
      throw new FlipbookException(own + ": can't write: it is a link");
    }
    if (!Files.isDirectory(root)) {
      Files.createDirectories(root);
    }
    Files.createDirectories(own);
    DirectoryClaim claim = new DirectoryClaim(own.toRealPath());
    if (!HELD.add(claim.key)) {
      throw taken(root);
    }
    boolean locked = false;
    try {
      claim.channel =
          FileChannel.open(
              root.resolve(Layout.LOCK),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE,
              LinkOption.NOFOLLOW_LINKS);
      locked = claim.channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      // Another class loader's copy of this class holds it.
    } finally {
      if (!locked) {
        claim.close();
      }
    }
    if (!locked) {
      throw taken(root);
    }
    return claim;
  }

  @Override
  public void close() throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      HELD.remove(key);
    }
  }

  private static FlipbookException taken(Path root) {
    return new FlipbookException(root + ": another run is dumping here");
  }
}
