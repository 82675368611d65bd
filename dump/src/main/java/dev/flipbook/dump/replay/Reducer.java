package dev.flipbook.dump.replay;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.StepRejectedException;
import dev.flipbook.text.Durations;
import dev.flipbook.text.Limits;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Shrinks a reproducer's input for as long as the pass fails on it in the same way. */
final class Reducer {
  private final Replay replay;
  private final Duration timeout;
  private int tries;

  /**
   * How a run failed.
   *
   * @param kind the check that rejected the step, or the class of the exception
   * @param place where it was thrown. Empty if unknown: the JVM drops the stack of an exception
   *     that it throws often.
   */
  private record Symptom(String kind, String place) {
    static Symptom of(Throwable failure) {
      if (failure instanceof StepRejectedException rejected) {
        // A wrong result must not slip into invalid IR, which check-each rejects too.
        return new Symptom(rejected.check(), rejected.kind());
      }
      boolean anywhere = failure instanceof VirtualMachineError;
      String place =
          Stream.of(failure.getStackTrace())
              .filter(frame -> !anywhere && !frame.getClassName().matches("(java|jdk|sun)\\..*"))
              .findFirst()
              .map(Object::toString)
              .orElse("");
      return new Symptom(failure.getClass().getName(), place);
    }

    boolean matches(Symptom other) {
      return kind.equals(other.kind)
          && (place.equals(other.place) || place.isEmpty() || other.place.isEmpty());
    }
  }

  Reducer(Replay replay, Duration timeout) {
    this.replay = replay;
    this.timeout = timeout;
  }

  Reduction reduce(Consumer<String> progress) {
    if (!(replay.adapter() instanceof IrAdapter.Shrinking<Object> shrinker)) {
      throw new InputException(
          "can't reduce "
              + replay.adapter().type().getName()
              + ": it needs an adapter that implements IrAdapter.Shrinking");
    }
    Object best = replay.parse(replay.input());
    Symptom symptom =
        attempt(best)
            .orElseThrow(
                () ->
                    new FlipbookException(
                        replay.pass()
                            + " does not fail on this input within "
                            + Durations.format((double) timeout.toNanos())
                            + ", so there is nothing to reduce"));
    // An invalid IR may make the pass fail in the same way, and would show no fault.
    boolean valid = isValid(best);
    while (true) {
      progress.accept(
          "reducing: "
              + shrinker.print(best).lines().count()
              + " lines left after "
              + tries
              + " tries");
      Optional<Object> smaller =
          shrinker
              .shrink(best)
              .filter(candidate -> !valid || isValid(candidate))
              .filter(candidate -> attempt(candidate).filter(symptom::matches).isPresent())
              .findFirst();
      if (smaller.isEmpty()) {
        return new Reduction(shrinker.print(best), tries);
      }
      best = smaller.get();
    }
  }

  private boolean isValid(Object ir) {
    try {
      return !(replay.adapter() instanceof IrAdapter.Verifying<Object> verifier)
          || verifier.verify(ir).isEmpty();
    } catch (RuntimeException tooBrokenToVerify) {
      return false;
    }
  }

  private Optional<Symptom> attempt(Object candidate) {
    tries++;
    Object ir =
        replay.adapter().isImmutable()
            ? candidate
            : replay.parse(replay.adapter().print(candidate));
    FutureTask<String> run =
        new FutureTask<>(
            () -> {
              try (PassContext context =
                  replay.context().ignoreOutsideFlags().warnings(unused -> {}).enter()) {
                return replay.apply(ir);
              }
            });
    Thread deep = new Thread(null, run, "flipbook-reduce", Limits.STACK_BYTES);
    deep.setDaemon(true);
    deep.start();
    try {
      run.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
      return Optional.empty();
    } catch (ExecutionException e) {
      return Optional.of(Symptom.of(requireNonNull(e.getCause())));
    } catch (TimeoutException e) {
      run.cancel(true);
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FlipbookException("interrupted", e);
    }
  }
}
