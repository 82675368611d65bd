package dev.flipbook.dump.read;

import dev.flipbook.pipeline.Remark;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A remark of a run, with the step that made it. See {@link Run#remarks()}. */
public final class RunRemark {
  private final @Nullable RunStep step;
  private final String pass;
  private final Remark remark;

  RunRemark(@Nullable RunStep step, String pass, Remark remark) {
    this.step = step;
    this.pass = pass;
    this.remark = remark;
  }

  /** Returns the step, or nothing if the run does not tell which it was. */
  public Optional<RunStep> step() {
    return Optional.ofNullable(step);
  }

  /**
   * Returns the step's pass. With no step, it is the name that the remark gives, or the empty
   * string.
   */
  public String pass() {
    return pass;
  }

  public Remark remark() {
    return remark;
  }
}
