package dev.flipbook.pipeline;

import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The instruments that watch a context at one moment, and the sum of their needs. */
final class Audience {
  static final Audience NONE = new Audience(List.of(), Needs.NOTHING, false);

  private final PassInstrument[] instruments;
  private final List<LongSupplier> meters;
  private final boolean checking;
  final boolean time;
  final boolean changed;
  final boolean input;
  final boolean statistics;
  final boolean remarks;
  final boolean tasks;

  Audience(List<PassInstrument> instruments, Needs needs, boolean checking) {
    this.instruments = instruments.toArray(new PassInstrument[0]);
    this.checking = checking;
    this.meters = needs.meters;
    this.time = needs.has(Needs.TIME);
    this.changed = needs.has(Needs.CHANGED);
    this.input = needs.has(Needs.INPUT);
    this.statistics = needs.has(Needs.STATISTICS);
    this.remarks = needs.has(Needs.REMARKS);
    this.tasks = needs.has(Needs.TASKS);
  }

  /** One of the hooks of {@link PassInstrument}. */
  interface Hook<S, A> {
    void call(PassInstrument instrument, S subject, A argument);
  }

  boolean isEmpty() {
    return instruments.length == 0;
  }

  int size() {
    return instruments.length;
  }

  PassInstrument get(int index) {
    return instruments[index];
  }

  Stopwatch newStopwatch(PassContext context) {
    return time || !meters.isEmpty()
        ? new Stopwatch(time ? context.clock : null, meters)
        : Stopwatch.IDLE;
  }

  /** In checking mode, returns the IR's text before a hook. */
  @Nullable String guard(Object argument) {
    return checking && argument instanceof IrView view ? view.reprint() : null;
  }

  static void check(@Nullable String guard, Object argument) {
    if (guard != null && !guard.equals(((IrView) argument).reprint())) {
      throw new FlipbookException("it altered the IR");
    }
  }

  /** Calls one instrument, and returns its failure if it had one. */
  <S, A> @Nullable FlipbookException call(
      int index, String name, Hook<S, A> hook, S subject, A argument) {
    try {
      String guard = guard(argument);
      hook.call(instruments[index], subject, argument);
      check(guard, argument);
      return null;
    } catch (Throwable e) {
      return failure(index, name, subject, e);
    }
  }

  /** Calls the first {@code count} instruments in reverse, whatever each does. */
  <S, A> @Nullable FlipbookException unwind(
      int count, String name, Hook<S, A> hook, S subject, A argument) {
    FlipbookException failure = null;
    for (int i = count - 1; i >= 0; i--) {
      failure = merge(failure, call(i, name, hook, subject, argument));
    }
    return failure;
  }

  FlipbookException failure(int index, String hook, Object subject, Throwable cause) {
    return cause instanceof StepRejectedException verdict && hook.equals("afterPass")
        ? verdict
        : new InstrumentException(instruments[index], hook, subject, cause);
  }

  /** Returns the first failure, with the second suppressed in it. */
  static @Nullable FlipbookException merge(
      @Nullable FlipbookException first, @Nullable FlipbookException second) {
    if (first == null) {
      return second;
    }
    suppress(first, second);
    return first;
  }

  @SuppressWarnings("ReferenceEquality")
  static void suppress(Throwable main, @Nullable Throwable other) {
    if (other != null && other != main) {
      main.addSuppressed(other);
    }
  }

  static void raise(@Nullable FlipbookException failure) {
    if (failure != null) {
      throw failure;
    }
  }
}
