package dev.flipbook.pipeline.internal.step;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.pipeline.internal.selection.Decision;
import org.jspecify.annotations.Nullable;

/** An exception, and the step in which it began. */
public record Blame(Throwable cause, LiveStep step) {
  /** An exception that is kept and thrown again and again must not grow for ever. */
  private static final int MOST_NOTES = 16;

  /** Records a failure, and names the step in a note on the exception. */
  static void record(ThreadState thread, LiveStep step, Throwable cause) {
    if (!beganInside(step, cause, thread.blame())
        && !beganInside(step, cause, step.context().blame())) {
      new Blame(cause, step).keep(thread);
      addNote(cause, "in " + describe(step));
    }
  }

  /** Like {@link #record}, for a pass that had no step object since nobody watched. */
  static void unwatched(
      ThreadState thread, Settings settings, PassBody<?, ?> pass, long number, Throwable cause) {
    if (thread.makesSteps()) {
      UnitPath unit = thread.unit().path();
      LiveStep step = new LiveStep(thread, settings, pass, unit, null, null, Decision.MANDATORY);
      step.setNumber(number);
      record(thread, step, cause);
    } else {
      addNote(cause, "in pass " + pass.info().name() + ", which is not a step here");
    }
  }

  /** Makes this the latest failure of the thread, and of the step's context. */
  void keep(ThreadState thread) {
    thread.setBlame(this);
    step.context().setBlame(this);
  }

  /** Returns whether the exception is only passing through, from a step that began later. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean beganInside(LiveStep step, Throwable cause, @Nullable Blame earlier) {
    return earlier != null
        && earlier.cause == cause
        && earlier.step.context().inheritsFrom(step.context())
        && earlier.step.number(Caller.PROGRAM) > step.number(Caller.PROGRAM);
  }

  /** Gives the number that the dumps from outside have, and the program's own if it has a use. */
  private static String describe(LiveStep step) {
    long own = step.number(Caller.PROGRAM);
    long outside = step.number(Caller.OUTSIDE);
    boolean both = own != outside && step.settings.hooks().caller() == Caller.PROGRAM;
    return "step "
        + Step.label(outside, step.name())
        + (step.unitPath().isWhole() ? "" : " on " + step.unit())
        + (both ? " (" + Step.label(own, step.name()) + " in its own context)" : "")
        + step.context().name().map(name -> " of the run " + name).orElse("");
  }

  private static void addNote(Throwable cause, String note) {
    if (cause.getSuppressed().length < MOST_NOTES) {
      cause.addSuppressed(new FlipbookException(note));
    }
  }
}
