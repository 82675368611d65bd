package dev.flipbook.hosts.natives.reach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.Subprocesses;
import dev.flipbook.text.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and runs the programs that Flipbook starts by itself, outside the build. */
public final class Programs {
  /** The status of a program that could not be started. */
  public static final int NOT_STARTED = -1;

  /** The status of a program that was killed for taking too long. */
  public static final int TIMED_OUT = -2;

  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private Programs() {}

  /** How a program ended, and what it printed. */
  public record Result(int status, String out, String err) {}

  /** Returns the directories of {@code PATH} that exist. */
  static List<Path> path() {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(File::new)
        .filter(File::isDirectory)
        .map(directory -> directory.toPath().toAbsolutePath())
        .toList();
  }

  /** Returns the first of these names that is on the {@code PATH}. */
  public static Optional<Path> find(String... names) {
    List<Path> path = path();
    return Stream.of(names)
        .flatMap(name -> path.stream().map(directory -> directory.resolve(name)))
        .filter(Programs::isProgram)
        .findFirst();
  }

  public static boolean isProgram(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  /** Follows the links in a path, if it exists. */
  public static Path real(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException missing) {
      return file;
    }
  }

  /** Makes a named pipe, unless there is one. */
  public static Path pipe(Path file) {
    if (!Files.exists(file) && run(List.of("mkfifo", file.toString())).status != 0) {
      throw new FlipbookException(
          file + ": can't make a named pipe; native compilers need a POSIX system");
    }
    return file;
  }

  public static Result run(List<String> words) {
    return run(new ProcessBuilder(words), "", PATIENCE);
  }

  public static Result run(List<String> words, String input) {
    return run(new ProcessBuilder(words), input, PATIENCE);
  }

  public static Result run(ProcessBuilder builder, String input, Duration timeout) {
    try (Scratch scratch = new Scratch()) {
      Path in = Files.writeString(scratch.path().resolve("in"), input);
      Path out = scratch.path().resolve("out");
      Path err = scratch.path().resolve("err");
      Process process;
      try {
        process =
            builder
                .redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
      } catch (IOException e) {
        return new Result(NOT_STARTED, "", String.valueOf(e.getMessage()));
      }
      int status = Subprocesses.endsWithin(process, timeout) ? process.exitValue() : TIMED_OUT;
      return new Result(status, text(out), text(err));
    } catch (IOException e) {
      throw Scratch.failure(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FlipbookException("interrupted", e);
    }
  }

  /** Returns what a program wrote to a file, or the empty string if it made none. */
  public static String text(Path file) {
    try {
      return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    } catch (IOException e) {
      throw new FlipbookException(file + ": " + TextFiles.reason(e));
    }
  }
}
