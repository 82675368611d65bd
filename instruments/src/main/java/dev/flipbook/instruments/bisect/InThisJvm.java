package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Outcome;
import dev.flipbook.instruments.bisect.trial.Verdict;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InstrumentException;
import dev.flipbook.pipeline.PassContext;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;

/** A test that runs on the calling thread. It is bad if it returns false or throws. */
record InThisJvm(BooleanSupplier isGood) implements Program {
  @Override
  public Outcome run(Flags flags, Path scratch) {
    if (flags.isEmpty()) {
      return test();
    }
    try (PassContext context = PassContext.builder().watchInnerContexts().flags(flags).enter()) {
      return test();
    }
  }

  private Outcome test() {
    try {
      return new Outcome(
          isGood.getAsBoolean() ? Verdict.GOOD : Verdict.BAD, "", /* timedOut= */ false);
    } catch (InstrumentException | OutOfMemoryError e) {
      throw e;
    } catch (Throwable failure) {
      return new Outcome(Verdict.BAD, failure.toString(), /* timedOut= */ false);
    }
  }
}
