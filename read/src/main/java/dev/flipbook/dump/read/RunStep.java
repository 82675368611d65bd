package dev.flipbook.dump.read;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.pipeline.Remark;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One step of a recorded {@link Run}. What the run did not record is empty. */
public final class RunStep {
  final RecordedStep step;

  RunStep(RecordedStep step) {
    this.step = step;
  }

  /** Returns the place in start order, from 0. A pass that was off has -1. */
  public long number() {
    return step.number();
  }

  /** Returns the name of the pass: the one that is typed, where a tool has two. */
  public String name() {
    return step.name();
  }

  /** Returns the pass's other name, such as {@code Canonicalizer} for {@code canonicalize}. */
  public Optional<String> title() {
    return present(step.details().title());
  }

  /** Returns what the pass ran on, or the empty string for the whole IR. */
  public String unit() {
    return step.unit().toString();
  }

  /** Returns how often the pass had been reached for the unit: the 2 of {@code dce#2}. */
  public long occurrence() {
    return step.occurrence();
  }

  /** Returns the number and the name, as in {@code 007_dce}; with no number, the name. */
  public String label() {
    return step.label();
  }

  /** Returns the number of the step whose pass called this one. */
  public OptionalLong parent() {
    return present(step.details().parent());
  }

  /** Returns the names of the groups around the pass, outermost first. */
  public List<String> groups() {
    return step.details().groups();
  }

  /** Returns the options set on the pass, as they were written. */
  public Map<String, String> options() {
    return step.details().options();
  }

  /** Returns the time in the pass and its child steps. */
  public OptionalLong totalNanos() {
    return present(step.details().totalNanos());
  }

  /** Returns the time in the pass, less its child steps. */
  public OptionalLong selfNanos() {
    return present(step.details().selfNanos());
  }

  /** Returns why the pass did not run. */
  public Optional<String> skipReason() {
    return present(step.details().skipped());
  }

  /** Returns what the pass threw, or why a check rejected its output. */
  public Optional<String> failure() {
    return step.failure();
  }

  /** Returns whether the {@link #failure} is a check's verdict. The pass then has an output. */
  public boolean isRejected() {
    return step.isRejected();
  }

  /** Returns what must be known to read this step's IR, such as why there is none. */
  public Optional<String> note() {
    return step.note();
  }

  /** Returns what the pass counted, sorted by name. */
  public Map<String, Long> statistics() {
    return step.details().statistics();
  }

  /** Returns what the pass said. */
  public List<Remark> remarks() {
    return Collections.unmodifiableList(step.details().remarks());
  }

  /** Returns the label, and the unit if there is one. */
  @Override
  public String toString() {
    return step.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RunStep that && step.equals(that.step);
  }

  @Override
  public int hashCode() {
    return step.hashCode();
  }

  private static Optional<String> present(String text) {
    return text.isEmpty() ? Optional.empty() : Optional.of(text);
  }

  private static OptionalLong present(long value) {
    return value < 0 ? OptionalLong.empty() : OptionalLong.of(value);
  }
}
