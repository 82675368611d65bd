package dev.flipbook.instruments.bisect.trial;

import org.jspecify.annotations.Nullable;

/**
 * An optional step that was seen with all passes on.
 *
 * @param key its run, unit, pass and occurrence. Unlike its number, that means the same step in
 *     every trial, however threads and processes interleave.
 * @param selector such as {@code dce#2@f}, or empty if the step has no unit
 * @param changed false only if it is known to have left the IR as it was
 */
public record RecordedStep(
    String key,
    RecordedRun run,
    String pass,
    long number,
    String label,
    String selector,
    boolean changed) {
  // A plan is looked up by its steps, of which it may have a million.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RecordedStep step && key.equals(step.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }
}
