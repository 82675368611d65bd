package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.RecordedRewrite;
import dev.flipbook.instruments.bisect.trial.RecordedRun;
import dev.flipbook.listing.syntax.Notation;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Rewrite;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import dev.flipbook.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The half of bisection that runs inside the program. It either records the optional steps, or
 * follows a plan and notes what the plan's focus did. In a trial it also notes what every step
 * produced, under identity hash codes that no other trial has.
 */
final class Probe implements PassInstrument {
  private final PlanFile plan;
  private final boolean recording;

  /** Null when a user repeats a run, and nothing is to be noted. */
  private final @Nullable TrialDirectory directory;

  private final HashCodes hashCodes;
  private final OutputRecorder outputs = new OutputRecorder();
  private final Map<String, String> runIds = new HashMap<>();
  private final Map<String, Integer> occurrences = new HashMap<>();

  /** The keys of the open steps that are recorded. */
  private final Map<Step, String> open = new ConcurrentHashMap<>();

  private TrialDirectory.@Nullable Log log;
  private volatile String testClass = "";
  private volatile @Nullable Step focus;
  private volatile @Nullable String focusInput;

  private Probe(PlanFile plan, boolean recording, @Nullable TrialDirectory directory) {
    this.plan = plan;
    this.recording = recording;
    this.directory = directory;
    this.hashCodes =
        new HashCodes(
            directory == null ? 0 : Integer.parseInt(TextFiles.read(directory.number()).strip()));
    hashCodes.shift();
  }

  static Probe forTrial(TrialDirectory directory) {
    boolean recording = !Files.exists(directory.plan());
    return new Probe(
        PlanFile.read(recording ? directory.planToRecord() : directory.plan()),
        recording,
        directory);
  }

  static Probe following(Path plan) {
    return new Probe(PlanFile.read(plan), false, null);
  }

  @Override
  public Needs needs() {
    return recording ? Needs.CHANGED : Needs.REWRITES.exceptOccurrences();
  }

  @Override
  public void beforeGroup(Group group, IrView ir) {
    // The group's steps may all run on workers, whose stacks don't show the test.
    currentTestClass();
  }

  private String currentTestClass() {
    String found = RunIdentity.testClass().orElse(testClass);
    testClass = found;
    return found;
  }

  @Override
  public boolean shouldRun(Step step, IrView ir) {
    String title = Labels.oneLine(step.context().name().orElseGet(this::currentTestClass));
    if (!plan.scope().holds(title, step.unitPath())) {
      return true;
    }
    synchronized (this) {
      String runId = runIds.computeIfAbsent(title, unused -> identify(title, ir));
      // Counted here, since the step's own occurrence spans all that the process has run.
      String place = runId + " " + Labels.oneLine(Json.write(List.of(step.unit(), step.name())));
      String key = place + " " + occurrences.merge(place, 1, Integer::sum);
      if (recording) {
        log().step(key, runId, step);
        open.put(step, key);
      } else if (key.equals(plan.focus())) {
        focus = step;
      }
      return noted(plan.allows(key, step.name()));
    }
  }

  private boolean noted(boolean allowed) {
    if (!allowed) {
      outputs.noteRefusal();
    }
    return allowed;
  }

  private String identify(String title, IrView firstInput) {
    if (directory != null) {
      log().compile();
    }
    if (recording) {
      RecordedRun run =
          RunIdentity.describe(log().number() + "." + runIds.size(), title, firstInput);
      log().run(run);
      return run.id();
    }
    return RunIdentity.matches(RunIdentity.describe("", title, firstInput), plan.runs()).stream()
        .filter(run -> directory == null || directory.claim(run))
        .findFirst()
        .map(RecordedRun::id)
        .orElse("unrecorded");
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    if (directory == null) {
      return;
    }
    hashCodes.shift();
    outputs.begin(step, step.context().name().orElse(testClass), ir);
    if (step.equals(focus)) {
      focusInput = ir.isPrintable() ? ir.text() : "";
      describe("It never finished.\n");
    }
  }

  @Override
  public boolean shouldRewrite(Step step, Rewrite rewrite) {
    if (!step.equals(focus)) {
      return true;
    }
    RecordedRewrite asked =
        new RecordedRewrite(
            rewrite.position(), Labels.oneLine(rewrite.toString()), rewrite.description());
    if (directory != null) {
      log().rewrite(asked);
    }
    return noted(plan.allows(asked));
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    String key = open.remove(step);
    if (key != null && !step.changed().orElse(true)) {
      log().unchanged(key);
    }
    outputs.end(step, ir, step.equals(focus)).ifPresent(output -> log().output(output));
    String input = focusInput;
    if (step.equals(focus) && input != null && directory != null) {
      if (ir.isPrintable()) {
        directory.noteFocus(step.label(), Notation.of(ir.syntax()), input);
      } else {
        describe("What it did can't be shown: the IR has no adapter and no toString().\n");
      }
      TextFiles.write(directory.output(), ir.isPrintable() ? ir.text() : "");
    }
  }

  static String label(Step step) {
    return step.label() + (step.unit().isEmpty() ? "" : " on " + step.unit());
  }

  @Override
  public void passSkipped(Step step, SkipReason reason) {
    String key = open.remove(step);
    if (key != null) {
      log().unchanged(key);
    }
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    open.remove(step);
    outputs.fail(step, cause, step.equals(focus)).ifPresent(output -> log().output(output));
    if (step.equals(focus)) {
      describe(
          "It failed: " + (cause instanceof FlipbookException ? cause.getMessage() : cause) + "\n");
    }
  }

  @Override
  public synchronized void exitContext(PassContext context) {
    if (log != null) {
      log.close();
      log = null;
    }
  }

  private synchronized TrialDirectory.Log log() {
    if (log == null) {
      log = Objects.requireNonNull(directory).newLog();
    }
    return log;
  }

  private void describe(String effect) {
    if (directory != null) {
      TextFiles.write(directory.effect(), effect);
    }
  }
}
