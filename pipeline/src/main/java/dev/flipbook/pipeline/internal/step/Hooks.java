package dev.flipbook.pipeline.internal.step;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import dev.flipbook.pipeline.internal.Failures;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The instruments that watch a context at one moment, in their order. It calls their hooks, and
 * merges their failures. A hook that no instrument overrides costs one test. Immutable.
 */
public final class Hooks {
  private static final Needs NO_NEEDS = Needs.NOTHING.sumsOnly();

  public static final Hooks NONE = new Hooks(List.of(), false);

  private final EnteredInstrument[] instruments;
  private final boolean checking;
  private final int overridden;
  private final Needs needs;
  private final boolean keepInput;
  private final boolean readInput;
  private final boolean readOutput;

  private final Map<Caller, Needs> needsByCaller = new EnumMap<>(Caller.class);

  /**
   * Gathers instruments.
   *
   * @param checking whether to compare the IR around each hook
   */
  public Hooks(List<EnteredInstrument> instruments, boolean checking) {
    this.instruments = instruments.toArray(new EnteredInstrument[0]);
    this.checking = checking;
    int bits = 0;
    for (EnteredInstrument each : instruments) {
      bits |= each.hooks();
      needsByCaller.put(each.caller(), needsOf(each.caller()).and(each.needs()));
    }
    this.overridden = bits;
    this.needs = needsOf(Caller.PROGRAM).and(needsOf(Caller.OUTSIDE));
    this.keepInput = needs.has(Needs.CHANGED) || needs.has(Needs.INPUT);
    this.readInput = keepInput || has(Hook.SHOULD_RUN) || has(Hook.BEFORE_PASS);
    this.readOutput = keepInput || checking || !needs.isSumsOnly();
  }

  private Needs needsOf(Caller caller) {
    return needsByCaller.getOrDefault(caller, NO_NEEDS);
  }

  boolean isEmpty() {
    return instruments.length == 0;
  }

  boolean has(Hook hook) {
    return (overridden & hook.bit()) != 0;
  }

  boolean need(Needs need) {
    return needs.has(need);
  }

  List<LongSupplier> meters() {
    return needs.meters();
  }

  boolean keepInput() {
    return keepInput;
  }

  boolean readInput() {
    return readInput;
  }

  boolean readOutput() {
    return readOutput;
  }

  boolean readNumbers(Caller caller) {
    return !needsOf(caller).isSumsOnly();
  }

  boolean readOccurrences() {
    return !needs.isExceptOccurrences();
  }

  boolean readOccurrences(Caller caller) {
    return !needsOf(caller).isExceptOccurrences();
  }

  /** Returns for whom the manager's own work is done: the program, if it has an instrument. */
  Caller caller() {
    return isEmpty() ? Caller.PROGRAM : instruments[instruments.length - 1].caller();
  }

  Caller callerOf(PassInstrument instrument) {
    for (EnteredInstrument each : instruments) {
      if (each.instrument() == instrument) {
        return each.caller();
      }
    }
    return Caller.PROGRAM;
  }

  /** Asks every instrument {@code shouldRun}, even after a veto. Returns the first veto. */
  @Nullable SkipReason firstVeto(ThreadState thread, Step step, LiveView ir) {
    SkipReason veto = null;
    for (int i = 0; has(Hook.SHOULD_RUN) && i < instruments.length; i++) {
      EnteredInstrument each = instruments[i];
      if (Boolean.FALSE.equals(each.call(thread, Hook.SHOULD_RUN, step, ir, checking))
          && veto == null) {
        veto = (SkipReason) each.call(thread, Hook.REASON_FOR_VETO, step, null, false);
        veto = veto != null ? veto : SkipReason.of("vetoed", "vetoed by " + each.name());
      }
    }
    return veto;
  }

  /** Asks every instrument, even after a refusal, and then resumes the clock. */
  boolean allAgree(ThreadState thread, Hook hook, @Nullable Step step, Object argument) {
    try {
      boolean agreed = true;
      for (EnteredInstrument each : instruments) {
        agreed &= !Boolean.FALSE.equals(each.call(thread, hook, step, argument, false));
      }
      return agreed;
    } finally {
      thread.resumeClock();
    }
  }

  /**
   * Begins a step or a group. If an instrument throws, it and those before it hear of a failure.
   */
  void begin(ThreadState thread, Hook hook, Object subject, LiveView ir) {
    for (int i = 0; has(hook) && i < instruments.length; i++) {
      try {
        instruments[i].call(thread, hook, subject, ir, checking);
      } catch (FlipbookException failure) {
        if (subject instanceof LiveStep step) {
          step.stopWithoutMeters();
        }
        Hook ending = subject instanceof Step ? Hook.PASS_FAILED : Hook.GROUP_FAILED;
        Failures.suppress(failure, call(thread, i + 1, ending, subject, failure));
        throw failure;
      }
    }
  }

  /** Like {@link #call}, but resumes the clock and throws the failure. */
  void tell(ThreadState thread, Hook hook, Object subject, Object argument) {
    FlipbookException failure = call(thread, hook, subject, argument);
    thread.resumeClock();
    Failures.raise(failure);
  }

  /**
   * Calls every instrument, whatever each does: in reverse, unless the hook is {@code passSkipped}.
   * Returns a check's verdict or else the first failure, with the others suppressed in it.
   */
  @Nullable FlipbookException call(
      ThreadState thread, Hook hook, @Nullable Object subject, Object argument) {
    return call(thread, instruments.length, hook, subject, argument);
  }

  private @Nullable FlipbookException call(
      ThreadState thread, int count, Hook hook, @Nullable Object subject, Object argument) {
    FlipbookException failure = null;
    for (int i = 0; i < count; i++) {
      try {
        instruments[hook == Hook.PASS_SKIPPED ? i : count - 1 - i].call(
            thread, hook, subject, argument, checking);
      } catch (FlipbookException e) {
        boolean leads =
            e instanceof StepRejectedException && !(failure instanceof StepRejectedException);
        failure = leads ? Failures.merge(e, failure) : Failures.merge(failure, e);
      }
    }
    return failure;
  }

  /**
   * When the manager can't print the IR, drops the instruments for which it tried. Returns false,
   * and drops none, if one of them can't be dropped.
   */
  boolean dropThoseThatPrint(String reason) {
    List<EnteredInstrument> printing =
        Stream.of(instruments)
            .filter(each -> each.needs().has(Needs.CHANGED) || each.needs().has(Needs.INPUT))
            .toList();
    boolean possible = printing.stream().allMatch(EnteredInstrument::canBeDropped);
    if (possible) {
      printing.forEach(each -> each.drop(each.name() + " failed: " + reason));
    }
    return possible;
  }
}
