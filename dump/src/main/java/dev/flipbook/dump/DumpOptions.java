package dev.flipbook.dump;

import dev.flipbook.pipeline.PipelineRun;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Durations;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link DumpIR} was told to write, and where.
 *
 * @param ifSlower null if slowness is no reason to keep a run
 * @param memory what a {@link FlightRecorder} may hold
 */
record DumpOptions(
    Destination destination,
    boolean keepsOtherRuns,
    boolean refresh,
    boolean onlyChanged,
    List<String> passes,
    @Nullable Predicate<String> units,
    long budget,
    boolean ifFailed,
    @Nullable Duration ifSlower,
    long memory) {

  boolean includesUnitOf(Step step) {
    return units == null || step.unitPath().isWhole() || units.test(step.unit());
  }

  boolean includesPassOf(Step step) {
    return passes.isEmpty() || passes.stream().anyMatch(step::matches);
  }

  /** Returns whether a run is held in memory until its end says whether to write it. */
  boolean isConditional() {
    return ifFailed || ifSlower != null;
  }

  /** Returns what is wrong with a run that has ended, or null if its dump is not wanted. */
  @Nullable String reasonToKeep(PipelineRun run) {
    if (ifFailed && run.hasFailed()) {
      return "failed";
    }
    Duration elapsed = run.elapsed();
    return ifSlower != null && elapsed.compareTo(ifSlower) > 0
        ? "took " + Durations.format((double) elapsed.toNanos())
        : null;
  }
}
