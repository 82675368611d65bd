package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InstrumentException;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.StepRejectedException;
import dev.flipbook.pipeline.internal.Failures;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An instrument in a context, and what it asked for when it entered. Every call of a hook goes
 * through {@link #call}, which decides what becomes of an exception.
 */
public final class EnteredInstrument {
  private final PassInstrument instrument;
  private final Caller caller;

  /** Hears why the instrument was dropped. It is null if the program must get its failures. */
  private final @Nullable Consumer<String> onDrop;

  /** The bits of the hooks that it overrides and has asked for. */
  private int hooks;

  private Needs needs = Needs.NOTHING;
  private List<String> passNames = List.of();
  private boolean sumsOnly;
  private boolean entered;
  private volatile boolean dropped;

  /**
   * Prepares an instrument to enter.
   *
   * @param onDrop for an instrument that must never fail the program. One that skips passes is not
   *     dropped all the same, since that would change the result in silence.
   */
  public EnteredInstrument(
      PassInstrument instrument, Caller caller, @Nullable Consumer<String> onDrop) {
    this.instrument = requireNonNull(instrument);
    this.caller = caller;
    this.hooks = Hook.overriddenBy(instrument);
    this.onDrop = has(Hook.SHOULD_RUN) || has(Hook.SHOULD_REWRITE) ? null : onDrop;
  }

  /** Enters these in order. If one fails, those already entered are exited in reverse. */
  public static void enterAll(List<EnteredInstrument> instruments, PassContext context) {
    ThreadState thread = ThreadState.current();
    try {
      for (EnteredInstrument each : instruments) {
        each.enter(thread, context);
      }
    } catch (FlipbookException failure) {
      Failures.suppress(failure, exitAll(instruments, context));
      throw failure;
    } finally {
      thread.resumeClock();
    }
  }

  @SuppressWarnings("unchecked") // The hook returns a list of names.
  private void enter(ThreadState thread, PassContext context) {
    call(thread, Hook.ENTER_CONTEXT, null, context, false);
    entered = !dropped;
    needs = (Needs) requireNonNullElse(call(thread, Hook.NEEDS, null, null, false), needs);
    passNames =
        (List<String>)
            requireNonNullElse(call(thread, Hook.PASS_NAMES, null, null, false), passNames);
    sumsOnly = needs.isSumsOnly();
    hooks &= needs.has(Needs.REWRITES) ? ~0 : ~Hook.SHOULD_REWRITE.bit();
    hooks &= needs.has(Needs.ANALYSES) ? ~0 : ~Hook.AFTER_ANALYSIS.bit();
    hooks &= needs.has(Needs.RUNS) ? ~0 : ~Hook.AFTER_RUN.bit();
  }

  /** Exits these in reverse, whatever each does, and returns the first failure. */
  public static @Nullable FlipbookException exitAll(
      List<EnteredInstrument> instruments, PassContext context) {
    ThreadState thread = ThreadState.current();
    FlipbookException failure = null;
    for (int i = instruments.size() - 1; i >= 0; i--) {
      try {
        if (instruments.get(i).entered) {
          instruments.get(i).call(thread, Hook.EXIT_CONTEXT, null, context, false);
        }
      } catch (FlipbookException e) {
        failure = Failures.merge(failure, e);
      }
    }
    thread.resumeClock();
    return failure;
  }

  /**
   * Calls a hook, and returns its answer. That is null if it has none, or was not called. A dropped
   * instrument is only exited, so that it can release its files.
   *
   * @param checking whether to compare the IR around the hook
   * @throws FlipbookException a check's verdict from {@code afterPass}, or the hook's failure
   */
  @Nullable Object call(
      ThreadState thread,
      Hook hook,
      @Nullable Object subject,
      @Nullable Object argument,
      boolean checking) {
    if (!has(hook) || (dropped && hook != Hook.EXIT_CONTEXT)) {
      return null;
    }
    Caller outer = thread.enterHook(caller, !sumsOnly || hook == Hook.EXIT_CONTEXT);
    try {
      if (checking && argument instanceof LiveView ir) {
        String before = ir.reprint();
        Object answer = hook.call(instrument, subject, ir);
        if (!before.equals(ir.reprint())) {
          throw new AlteredIr();
        }
        return answer;
      }
      return hook.call(instrument, subject, argument);
    } catch (Throwable e) {
      failed(hook, subject, e);
      return null;
    } finally {
      thread.leaveHook(outer);
    }
  }

  private void failed(Hook hook, @Nullable Object subject, Throwable cause) {
    if (hook == Hook.AFTER_PASS && cause instanceof StepRejectedException verdict) {
      throw verdict;
    }
    String message =
        name()
            + " failed in "
            + hook.method()
            + (subject == null ? "" : " of " + subject)
            + ": "
            + (cause instanceof FlipbookException ? cause.getMessage() : cause.toString());
    if (!canBeDropped() || cause instanceof StepRejectedException || cause instanceof AlteredIr) {
      throw new InstrumentException(message, cause);
    }
    drop(message);
  }

  boolean canBeDropped() {
    return onDrop != null;
  }

  void drop(String reason) {
    dropped = true;
    requireNonNull(onDrop).accept(reason);
  }

  boolean has(Hook hook) {
    return (hooks & hook.bit()) != 0;
  }

  int hooks() {
    return hooks;
  }

  String name() {
    Class<?> type = instrument.getClass();
    return type.isAnonymousClass() ? type.getName() : type.getSimpleName();
  }

  Caller caller() {
    return caller;
  }

  Needs needs() {
    return needs;
  }

  public PassInstrument instrument() {
    return instrument;
  }

  public List<String> passNames() {
    return passNames;
  }

  public boolean isDropped() {
    return dropped;
  }

  /** What the checking mode finds. It stops the program, wherever the instrument came from. */
  private static final class AlteredIr extends FlipbookException {
    private static final long serialVersionUID = 1L;

    AlteredIr() {
      super("it altered the IR");
    }
  }
}
