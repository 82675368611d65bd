package dev.flipbook.pipeline;

/**
 * A check found a step's output wrong. An instrument throws it from {@link
 * PassInstrument#afterPass} to blame the pass and not itself: it reaches the caller unwrapped,
 * after {@link PassInstrument#passRejected}.
 */
public final class StepRejectedException extends FlipbookException {
  private static final long serialVersionUID = 1L;

  private final String check;
  private final long seed;

  /**
   * Makes the verdict of a check, such as {@code verify-each}.
   *
   * @param check the name of the {@link Flag} that turns the check on, so that it can be replayed
   */
  public StepRejectedException(String check, String message) {
    this(check, 0, message);
  }

  /** Makes the verdict of a check that drew its inputs from a seed. */
  public StepRejectedException(String check, long seed, String message) {
    super(message);
    this.check = check;
    this.seed = seed;
  }

  /** Returns the seed that repeats the check, or 0 if it has none. */
  public long seed() {
    return seed;
  }

  /** Returns the name of the check that failed. */
  public String check() {
    return check;
  }
}
