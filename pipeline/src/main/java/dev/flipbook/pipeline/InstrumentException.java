package dev.flipbook.pipeline;

/** An instrument threw. The message names the instrument, the hook and the step. */
public final class InstrumentException extends FlipbookException {
  private static final long serialVersionUID = 1L;

  /** Makes a failure from what a hook threw. */
  public InstrumentException(String message, Throwable cause) {
    super(message, cause);
  }
}
