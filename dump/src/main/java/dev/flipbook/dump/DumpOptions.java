package dev.flipbook.dump;

import dev.flipbook.pipeline.Step;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a {@link DumpIR} was told to write, and where. */
record DumpOptions(
    Path directory,
    boolean refresh,
    boolean onlyChanged,
    List<String> passes,
    @Nullable Predicate<String> units,
    long budget) {

  boolean includesUnitOf(Step step) {
    return units == null || step.unit().isEmpty() || units.test(step.unit());
  }

  boolean includesPassOf(Step step) {
    return passes.isEmpty() || passes.stream().anyMatch(step::matches);
  }
}
