package dev.flipbook.dump;

import dev.flipbook.dump.internal.DumpOption;
import dev.flipbook.dump.internal.Layout;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import dev.flipbook.pipeline.internal.ir.Identities;
import dev.flipbook.text.Json;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run on its way to a directory: decides which texts to keep, and describes each step. */
final class Recording implements RunSink {
  private final DumpOptions options;
  private final PassContext context;
  private final DumpDirectory directory;
  private final LatestSnapshots latest = new LatestSnapshots();
  private final AtomicLong highestNumber = new AtomicLong(-1);
  private final Syntaxes syntaxes;
  private volatile boolean matchedUnit;
  private volatile boolean sawStep;
  private volatile boolean listsAFailure;

  /** The context and the open steps. A step can outlive the instrument's place in the context. */
  private int users = 1;

  Recording(DumpOptions options, PassContext context, Optional<String> name, long dropped) {
    this.options = options;
    this.context = context;
    this.directory = new DumpDirectory(options, context, name, dropped);
    this.syntaxes = new Syntaxes(directory);
  }

  /** Says that the run has a step, so that a filter that matches nothing is worth a warning. */
  void expectUnits() {
    sawStep = true;
  }

  Optional<Path> place() {
    return directory.place();
  }

  @Override
  public @Nullable Ending begin(Step step, IrView input) {
    OpenStep begun = begin(step, ManifestEntries.roundOf(step), sourceOf(step, input));
    if (begun == null) {
      return null;
    }
    return new Ending() {
      @Override
      public void finish(IrView output) {
        begun.finish(sourceOf(step, output));
      }

      @Override
      public void fail(Throwable cause) {
        begun.fail(cause);
      }
    };
  }

  /** Returns null, without fetching the IR, for a step whose IR will not be written. */
  private @Nullable IrSource sourceOf(Step step, IrView ir) {
    return options.includesPassOf(step) && !directory.isOverBudget()
        ? IrSource.of(step, ir, options.units())
        : null;
  }

  @Nullable OpenStep begin(Step step, int round, @Nullable IrSource input) {
    OpenStep begun = new OpenStep(step, round);
    begun.readInput(input);
    directory.setRunning(step, true);
    return retain() ? begun : null;
  }

  @Override
  public synchronized void noteFailure() {
    if (!listsAFailure && users > 0 && place().isPresent()) {
      listsAFailure = true;
      directory.append(ManifestEntries.failedRun());
    }
  }

  @Override
  public void noteError() {
    directory.noteError();
  }

  @Override
  public void end() {
    release();
  }

  /** Keeps the run open until a matching {@link #release}. Returns false if it has ended. */
  private synchronized boolean retain() {
    if (users == 0) {
      return false;
    }
    users++;
    return true;
  }

  private synchronized void release() {
    if (--users == 0) {
      directory.close();
      if (options.units() != null && !matchedUnit && sawStep) {
        context.warn(
            "nothing was dumped to " + options.destination().template() + ": no unit matches");
      }
    }
  }

  @Override
  public void skip(Step step, SkipReason reason) {
    Map<String, @Nullable Object> entry = ManifestEntries.identity(step);
    if (step.number() < 0) {
      entry.put("follows", highestNumber.get());
    } else {
      reach(step);
    }
    entry.put("skip_kind", reason.kind());
    entry.put("skipped", reason.toString());
    directory.append(entry);
  }

  @Override
  public void reject(Step step, StepRejectedException verdict) {
    directory.append(Json.object("amends", step.number(), "rejected", verdict.getMessage()));
  }

  private void reach(Step step) {
    highestNumber.accumulateAndGet(step.number(), Math::max);
  }

  /** A step that has begun. */
  final class OpenStep {
    private final Step step;
    private final int round;
    private final boolean wanted;
    private @Nullable Snapshot input;

    private OpenStep(Step step, int round) {
      this.round = round;
      this.step = step;
      this.wanted = options.includesPassOf(step);
      reach(step);
    }

    private void readInput(@Nullable IrSource ir) {
      if (ir == null || directory.isOverBudget()) {
        return;
      }
      Snapshot last = latest.get(step.unitPath());
      if (last != null && last.isOf(ir.immutable())) {
        input = last;
        return;
      }
      String text = print(ir);
      if (text == null) {
        return;
      }
      if (last != null
          && last.variant == syntaxes.variantOf(ir.syntax())
          && last.hasText(text, directory)) {
        input = last;
      } else {
        input = snapshot(ir, text);
        latest.put(step.unitPath(), input);
      }
    }

    void finish(@Nullable IrSource ir) {
      end(entry -> finish(ir, entry));
    }

    /** Ends a step whose output the flight recorder had to let go. */
    void finishWithoutOutput() {
      end(
          entry -> {
            entry.put("omitted", "memory");
            finish(null, entry);
          });
    }

    void fail(Throwable cause) {
      end(entry -> fail(cause, entry));
    }

    private void end(Consumer<Map<String, @Nullable Object>> ending) {
      try {
        Map<String, @Nullable Object> entry = ManifestEntries.measured(step);
        if (round > 0) {
          entry.put("round", round);
        }
        directory.setRunning(step, false);
        ending.accept(entry);
      } finally {
        release();
      }
    }

    private void finish(@Nullable IrSource ir, Map<String, @Nullable Object> entry) {
      directory.open();
      try {
        storeInput(entry);
        if (!wanted) {
          entry.put("omitted", "filter");
        } else if (directory.isOverBudget()) {
          entry.put("omitted", "budget");
        } else if (ir != null) {
          storeOutput(ir, entry);
        }
      } catch (RuntimeException e) {
        entry.put("omitted", "error");
        try {
          directory.append(entry);
        } catch (FlipbookException also) {
          e.addSuppressed(also);
        }
        throw e;
      }
      directory.append(entry);
    }

    private void fail(Throwable cause, Map<String, @Nullable Object> entry) {
      entry.put("failed", cause instanceof FlipbookException ? cause.getMessage() : cause);
      listsAFailure = true;
      directory.open();
      try {
        storeInput(entry);
      } finally {
        directory.append(entry);
      }
    }

    private void storeInput(Map<String, @Nullable Object> entry) {
      Snapshot snapshot = input;
      if (snapshot == null) {
        return;
      }
      synchronized (snapshot) {
        if (snapshot.file() == null) {
          String file = Layout.inputName(step.number(), snapshot.extension);
          if (!directory.write(file, step, snapshot)) {
            return;
          }
          snapshot.storedAs(file);
        }
      }
      name("input", snapshot, entry);
    }

    private void storeOutput(IrSource ir, Map<String, @Nullable Object> entry) {
      Snapshot before = input;
      boolean known =
          before != null && (before.isOf(ir.immutable()) || !step.changed().orElse(true));
      String text = before != null && known ? before.text(directory) : print(ir);
      if (text == null) {
        entry.put("omitted", "unprintable");
        return;
      }
      boolean same = before != null && (known || before.hasText(text, directory));
      if (before != null) {
        entry.put("changed", !same);
        doubtIdentities(before, ir, text, same, entry);
      }
      boolean noUnitLeft = options.units() != null && text.isEmpty();
      if (before != null && same && (options.get(DumpOption.ONLY_CHANGED) || noUnitLeft)) {
        name("output", before, entry);
        return;
      }
      if (options.get(DumpOption.ONLY_CHANGED) && !step.changed().orElse(true)) {
        entry.put("omitted", "filter");
        return;
      }
      Snapshot output = snapshot(ir, text);
      String file = directory.nameFor(step, output.extension);
      if (directory.write(file, step, output)) {
        output.storedAs(file);
        latest.put(step.unitPath(), output);
        name("output", output, entry);
      } else {
        entry.put("omitted", "budget");
      }
    }

    /** A text that shows some objects only by identity proves a change only in the rest. */
    private void doubtIdentities(
        Snapshot before,
        IrSource ir,
        String text,
        boolean same,
        Map<String, @Nullable Object> entry) {
      if (same && ir.adapter().isImmutable()) {
        return;
      }
      Class<?> type = ir.type();
      String opaque = Identities.firstIn(text, type).orElse(null);
      if (opaque == null) {
        return;
      }
      entry.put("opaque", opaque);
      if (Identities.hideChanges(context, type, same ? text : before.text(directory), text)) {
        entry.put("changed", null);
      }
    }

    /** Names the file of the input or the output. */
    private void name(String side, Snapshot snapshot, Map<String, @Nullable Object> entry) {
      if (snapshot.variant > 0) {
        entry.put(side + "_variant", snapshot.variant);
      }
      entry.put(side, snapshot.file());
    }

    private Snapshot snapshot(IrSource ir, String text) {
      IrAdapter<?> adapter = ir.syntax();
      return new Snapshot(
          text, ir.index(text), adapter.extension(), syntaxes.variantOf(adapter), ir.immutable());
    }

    /** Returns null, with a warning, if the IR can't be printed. That costs no other step. */
    private @Nullable String print(IrSource ir) {
      IrSource printed = ir.print();
      if (printed instanceof IrSource.Unprintable failure) {
        matchedUnit = true;
        context.warnOnce(
            "some steps on "
                + ir.type().getName()
                + " are dumped without their IR: "
                + failure.reason());
        return null;
      }
      Optional<String> text = printed.text();
      if (text.isPresent() && !matchedUnit) {
        matchedUnit = true;
      }
      return text.orElse("");
    }
  }
}
