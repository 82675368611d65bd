package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Outcome;
import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedRewrite;
import dev.flipbook.instruments.bisect.trial.RecordedRun;
import dev.flipbook.instruments.bisect.trial.Recording;
import dev.flipbook.instruments.bisect.trial.Scope;
import dev.flipbook.instruments.bisect.trial.StepOutput;
import dev.flipbook.instruments.bisect.trial.Target;
import dev.flipbook.instruments.bisect.trial.Trial;
import dev.flipbook.instruments.bisect.trial.Verdict;
import dev.flipbook.listing.Mask;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;

/** A program on the JVM, in which a {@link Probe} follows each plan. */
final class JvmTarget implements Target {
  private final Program program;
  private final Workspace workspace;
  private final Scope scope;
  private final Mask mask;
  private List<RecordedRun> runs = List.of();

  /** The mask says what the diffs of its trials overlook. */
  JvmTarget(Program program, Workspace workspace, Scope scope, Mask mask) {
    this.program = program;
    this.workspace = workspace;
    this.scope = scope;
    this.mask = mask;
  }

  @Override
  public Trial run(Plan plan) {
    try {
      TrialDirectory directory = new TrialDirectory(workspace.newDirectory());
      TextFiles.write(directory.number(), directory.path().getFileName().toString());
      boolean all = plan.equals(Plan.ALL);
      TextFiles.write(
          all ? directory.planToRecord() : directory.plan(),
          PlanFile.text(plan, all ? List.of() : runs, scope));
      Flags probe = Flags.NONE.with(BisectFlags.PROBE, directory.path().toString());
      Trial trial = new Saved(directory, program.run(probe, directory.path()), mask);
      Files.deleteIfExists(directory.plan());
      if (all && trial.verdict() == Verdict.BAD && runs.isEmpty()) {
        // The search takes its steps from the first bad recording.
        runs = trial.recording().runs();
      }
      return trial;
    } catch (IOException e) {
      throw Workspace.failure(e);
    }
  }

  /** Runs the program with these flags, and no probe. */
  Verdict run(Flags flags) {
    try {
      return program.run(flags, workspace.newDirectory()).verdict();
    } catch (IOException e) {
      throw Workspace.failure(e);
    }
  }

  @Override
  public Verdict runUnwatched() {
    return run(Flags.NONE);
  }

  @Override
  public boolean allowsSubsets() {
    return true;
  }

  @Override
  public String whyNoStep() {
    return scope.isAll()
        ? "Is it built on Flipbook, with flipbook-instruments on its class path, or attached to? Did a build cache skip the compile?"
        : "Do --unit and --run match any of its units and runs?";
  }

  @Override
  public String whatStaysOn() {
    return scope.whatStaysOn();
  }

  private record Saved(TrialDirectory directory, Outcome outcome, Mask mask) implements Trial {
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
}
