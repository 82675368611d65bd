package dev.flipbook.instruments;

import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.PipelineRun;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Durations;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Skips the optional passes that start after a run has taken some time, so that a server gives a
 * less optimized answer instead of a late one. A pass that is running is not stopped.
 *
 * @see PipelineRun
 */
public final class Deadline implements PassInstrument {
  private final Duration allowed;

  /** Counts this much time, by the context's clock, from the start of each run. */
  public Deadline(Duration allowed) {
    if (allowed.isNegative()) {
      throw new IllegalArgumentException("the deadline is negative: " + allowed);
    }
    this.allowed = allowed;
  }

  @Override
  public Needs needs() {
    return Needs.RUNS.exceptOccurrences();
  }

  @Override
  public boolean shouldRun(Step step, IrView ir) {
    return step.pipelineRun().elapsed().compareTo(allowed) < 0;
  }

  @Override
  public Optional<SkipReason> reasonForVeto(Step step) {
    String time = Durations.format((double) TimeUnit.NANOSECONDS.convert(allowed));
    return Optional.of(SkipReason.of("deadline", "the deadline of " + time + " had passed"));
  }
}
