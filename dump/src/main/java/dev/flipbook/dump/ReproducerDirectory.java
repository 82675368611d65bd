package dev.flipbook.dump;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.flipbook.dump.internal.Layout;
import dev.flipbook.dump.internal.replay.Reproducer;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Json;
import dev.flipbook.text.TextFiles;
import dev.flipbook.text.WatchLog;
import dev.flipbook.text.WrittenFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a {@link SaveReproducer} writes. Its caller synchronizes. */
final class ReproducerDirectory {
  private final Destination destination;
  private final boolean keepsOtherRuns;
  private Optional<String> run = Optional.empty();
  private @Nullable Path last;

  /** What the reproducer in a directory says of itself. An absent member is empty. */
  private record Saved(String input, String checksum, String run) {}

  ReproducerDirectory(Destination destination, boolean keepsOtherRuns) {
    this.destination = destination;
    this.keepsOtherRuns = keepsOtherRuns;
  }

  ReproducerDirectory keepingOtherRuns() {
    return new ReproducerDirectory(destination, true);
  }

  /**
   * Writes a reproducer in the place of the last one of the same run, and returns its directory.
   */
  Path save(Optional<String> runName, Reproducer reproducer, String input) {
    Path directory = choose(runName, reproducer);
    try {
      Files.createDirectories(directory);
      Optional<String> earlier =
          saved(directory).filter(each -> !each.checksum().isEmpty()).map(Saved::input);
      TextFiles.write(directory.resolve(reproducer.input()), input);
      TextFiles.write(directory.resolve(Reproducer.FILE), reproducer.toJson());
      if (earlier.isPresent() && !earlier.get().equalsIgnoreCase(reproducer.input())) {
        Files.deleteIfExists(directory.resolve(earlier.get()));
      }
    } catch (IOException e) {
      throw new CannotWrite(directory, "can't save the reproducer: " + TextFiles.reason(e));
    }
    run = runName;
    last = directory;
    WatchLog.add("reproducer", directory);
    return directory;
  }

  private Path choose(Optional<String> runName, Reproducer reproducer) {
    if (last != null && runName.equals(run) && mayHold(last, reproducer)) {
      return last;
    }
    Path wanted = destination.of(runName);
    return keepsOtherRuns
        ? destination.nextFree(wanted, each -> mayHold(each, reproducer) && claim(each))
        : Destination.firstFree(wanted, each -> mayHold(each, reproducer));
  }

  /** Returns whether saving here would replace no more than a reproducer that nobody has edited. */
  private boolean mayHold(Path directory, Reproducer reproducer) {
    Saved earlier = saved(directory).orElse(null);
    boolean inputIsFree = !Files.exists(directory.resolve(reproducer.input()), NOFOLLOW_LINKS);
    if (earlier == null) {
      // A run that was killed after its claim leaves only a line end.
      return inputIsFree && description(directory).filter(String::isBlank).isPresent();
    }
    if (earlier.checksum().isEmpty()) {
      // Before 0.3 a reproducer had neither a checksum nor its run's name.
      return inputIsFree || earlier.input().equals(reproducer.input());
    }
    Path earlierInput = directory.resolve(earlier.input());
    return (inputIsFree || earlier.input().equals(reproducer.input()))
        && (!destination.hasName() || earlier.run().equals(reproducer.run()))
        && (!Files.exists(earlierInput, NOFOLLOW_LINKS)
            || earlier.checksum().equals(WrittenFiles.checksum(earlierInput)));
  }

  /** Reads without a JSON parser, which the agent does not have. */
  private static Optional<Saved> saved(Path directory) {
    String json = description(directory).orElse("");
    // The options, which can have any names, come before this.
    String members = json.substring(Math.max(0, json.lastIndexOf("\"opt_level\":")));
    return Json.lastString(members, "input")
        .filter(input -> json.startsWith(Reproducer.START) && Layout.isDumpName(input))
        .map(
            input ->
                new Saved(
                    input,
                    Json.lastString(members, "checksum").orElse(""),
                    Json.lastString(members, "run").orElse("")));
  }

  /**
   * Returns the text of {@code reproducer.json}, which is empty if the file is absent, or nothing
   * if it is no plain text file. It synchronizes with {@link #claim}, whose lock it would drop.
   */
  private static synchronized Optional<String> description(Path directory) {
    Path file = directory.resolve(Reproducer.FILE);
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return Files.exists(file, NOFOLLOW_LINKS) ? Optional.empty() : Optional.of("");
    }
    try {
      return Optional.of(TextFiles.read(file));
    } catch (InputException notText) {
      return Optional.empty();
    }
  }

  /**
   * Takes a directory by making its description recent. It is static and synchronized because
   * closing any channel to a file drops the whole process's lock on it.
   */
  private static synchronized boolean claim(Path directory) throws IOException {
    Path file = Files.createDirectories(directory).resolve(Reproducer.FILE);
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (channel.tryLock() == null || (channel.size() > 0 && WatchLog.isRecent(file))) {
        return false;
      }
      channel.write(ByteBuffer.wrap(new byte[] {'\n'}), channel.size());
      return true;
    } catch (OverlappingFileLockException heldByAnotherLoader) {
      return false;
    }
  }
}
