package dev.flipbook.dump;

import dev.flipbook.dump.internal.DumpOption;
import dev.flipbook.pipeline.PipelineRun;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link DumpIR} was told to write, and where.
 *
 * @param units null if all are dumped
 * @param given the values of the options that were given
 */
record DumpOptions(
    Destination destination,
    boolean keepsOtherRuns,
    @Nullable Predicate<String> units,
    Map<DumpOption<?>, Object> given) {
  @SuppressWarnings("unchecked") // The builder gives an option only values of its type.
  <T> T get(DumpOption<T> option) {
    return (T) given.getOrDefault(option, option.initial());
  }

  DumpOptions keepingOtherRuns() {
    return new DumpOptions(destination, /* keepsOtherRuns= */ true, units, given);
  }

  boolean includesUnitOf(Step step) {
    return units == null || step.unitPath().isWhole() || units.test(step.unit());
  }

  boolean includesPassOf(Step step) {
    List<String> passes = get(DumpOption.PASSES);
    return passes.isEmpty() || passes.stream().anyMatch(step::matches);
  }

  /** Returns whether a run is held in memory until its end says whether to write it. */
  boolean isConditional() {
    return get(DumpOption.IF_FAILED) || get(DumpOption.IF_SLOWER).isPresent();
  }

  /** Returns what is wrong with a run that has ended, or null if its dump is not wanted. */
  @Nullable String reasonToKeep(PipelineRun run) {
    if (get(DumpOption.IF_FAILED) && run.hasFailed()) {
      return "failed";
    }
    Duration elapsed = run.elapsed();
    return get(DumpOption.IF_SLOWER).filter(limit -> elapsed.compareTo(limit) > 0).isPresent()
        ? "took " + Durations.format((double) elapsed.toNanos())
        : null;
  }
}
