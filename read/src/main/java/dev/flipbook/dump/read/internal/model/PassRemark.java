package dev.flipbook.dump.read.internal.model;

import dev.flipbook.pipeline.Remark;

/**
 * A remark that has not been given to a step.
 *
 * @param pass what the compiler calls the pass in its remarks, or the empty string
 * @param reportsChange whether it tells of something that was done
 * @param late whether it is printed some time after its pass, so that its place in a log says
 *     nothing
 */
public record PassRemark(String pass, boolean reportsChange, boolean late, Remark remark) {
  /** Adds this to a step's remarks. If it names no unit and the step has one, it is about that. */
  public void giveTo(RecordedStep step) {
    step.addRemark(
        remark.unit().isEmpty() && step.units().size() == 1
            ? Remark.of(step.units().get(0).toString(), remark.message())
                .at(remark.location().orElse(null))
            : remark);
  }
}
