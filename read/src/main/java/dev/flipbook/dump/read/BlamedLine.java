package dev.flipbook.dump.read;

import dev.flipbook.dump.read.internal.query.Blame;
import dev.flipbook.pipeline.SourceLocation;
import java.util.Optional;

/** A line of the IR, and the step that last really changed it. See {@link Run#blame()}. */
public final class BlamedLine {
  private final Blame.Result result;

  BlamedLine(Blame.Result result) {
    this.result = result;
  }

  /** Returns the whole line. */
  public String line() {
    return result.line();
  }

  /** Returns the function or unit that holds the line, or the empty string. */
  public String unit() {
    return result.unit().toString();
  }

  /** Returns where in the source the line comes from. */
  public Optional<SourceLocation> location() {
    return Optional.ofNullable(result.location());
  }

  /** Returns the step, or nothing for a line that is as it was when the run first showed it. */
  public Optional<RunStep> step() {
    return Optional.ofNullable(result.origin().step()).map(RunStep::new);
  }

  /**
   * Returns false if the line changed where the run does not show each step's work. The step is
   * then the likeliest one, if there is any.
   */
  public boolean isCertain() {
    return result.origin().certain();
  }
}
