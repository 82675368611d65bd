package dev.flipbook.pipeline;

/** What {@link PassInstrument#passFailed} gets for a step that was open when its context closed. */
public final class StepAbandonedException extends FlipbookException {
  private static final long serialVersionUID = 1L;

  /** Called by the pass manager. */
  public StepAbandonedException() {
    super("abandoned: still running when the context closed");
  }
}
