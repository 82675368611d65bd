package dev.flipbook.instruments.bisect;

import dev.flipbook.listing.Mask;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The temporary directory of one search, with a directory for each trial. What a trial noted stays
 * there until it is asked for, since that may be a whole module.
 */
final class Workspace implements AutoCloseable {
  private final Path root;
  private final Mask mask;
  private final Thread atExit = new Thread(this::delete, "flipbook-bisect-exit");
  private List<RecordedRun> runs = List.of();
  private int trials;

  /** The mask says what the diffs of its trials overlook. */
  Workspace(Mask mask) {
    this.mask = mask;
    try {
      root = Files.createTempDirectory("flipbook-bisect").toAbsolutePath();
    } catch (IOException e) {
      throw failure(e);
    }
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  Path file(String name) {
    return root.resolve(name);
  }

  Trial run(Program program, Plan plan) {
    try {
      TrialDirectory directory = new TrialDirectory(newDirectory());
      TextFiles.write(directory.number(), Integer.toString(trials));
      if (!plan.equals(Plan.ALL)) {
        TextFiles.write(directory.plan(), plan.toText(runs));
      }
      Flags probe = Flags.NONE.with(BisectFlags.PROBE, directory.path().toString());
      Trial trial = new Saved(directory, program.run(probe, directory.path()), mask);
      Files.deleteIfExists(directory.plan());
      if (plan.equals(Plan.ALL) && trial.verdict() == Verdict.BAD && runs.isEmpty()) {
        // The search takes its steps from the first bad recording.
        runs = trial.recording().runs();
      }
      return trial;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Runs the program with these flags, and no probe. */
  Verdict run(Program program, Flags flags) {
    try {
      return program.run(flags, newDirectory()).verdict();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  Path path() {
    return root;
  }

  private Path newDirectory() throws IOException {
    return Files.createDirectory(root.resolve(Integer.toString(++trials)));
  }

  private record Saved(TrialDirectory directory, Program.Outcome outcome, Mask mask)
      implements Trial {
    @Override
    public Verdict verdict() {
      return outcome.verdict();
    }

    @Override
    public Recording recording() {
      return directory.recording();
    }

    @Override
    public int compiles() {
      return directory.compiles();
    }

    @Override
    public List<StepOutput> outputs() {
      return directory.outputs();
    }

    @Override
    public String effect() {
      return directory.diff(null, null, mask).orElseGet(() -> directory.read(directory.effect()));
    }

    @Override
    public String effectSince(String before, String name) {
      return directory.diff(before, name, mask).orElseGet(this::effect);
    }

    @Override
    public Optional<String> output() {
      return Optional.of(directory.read(directory.output())).filter(text -> !text.isEmpty());
    }

    @Override
    public boolean focusEnded() {
      return Files.exists(directory.output());
    }

    @Override
    public List<RecordedRewrite> rewrites() {
      return directory.rewrites();
    }

    @Override
    public String printed() {
      return outcome.printed();
    }
  }

  @Override
  public void close() {
    delete();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException exiting) {
      // The hook is running, and finds nothing left to delete.
    }
  }

  private void delete() {
    try (Stream<Path> files = Files.walk(root)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      // A temporary file that is left behind is no reason to lose the answer.
    }
  }

  static FlipbookException failure(IOException e) {
    return new FlipbookException("can't use the temporary directory: " + TextFiles.reason(e));
  }
}
