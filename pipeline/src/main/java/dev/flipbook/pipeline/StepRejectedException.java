package dev.flipbook.pipeline;

/**
 * A check found a step's output wrong. An instrument throws it from {@link
 * PassInstrument#afterPass} to blame the pass and not itself: it reaches the caller unwrapped,
 * after {@link PassInstrument#passRejected}.
 */
public final class StepRejectedException extends FlipbookException {
  private static final long serialVersionUID = 1L;

  private final String check;

  /** Makes the verdict of a check, such as {@code verify-each}. */
  public StepRejectedException(String check, String message) {
    super(message);
    this.check = check;
  }

  /** Returns the name of the check that failed. */
  public String check() {
    return check;
  }
}
