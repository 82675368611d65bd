package dev.flipbook.pipeline;

import org.jspecify.annotations.Nullable;

/** A failure whose message is complete: it is meant to be shown to a user with no stack trace. */
public class FlipbookException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Makes a failure with this message. */
  public FlipbookException(String message) {
    this(message, null);
  }

  /** Makes a failure with this message and cause. */
  public FlipbookException(String message, @Nullable Throwable cause) {
    super(message, cause, /* enableSuppression= */ true, /* writableStackTrace= */ false);
  }
}
