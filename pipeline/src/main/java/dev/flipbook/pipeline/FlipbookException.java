package dev.flipbook.pipeline;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A failure whose message is complete. Left uncaught, it is printed with no stack trace, since it
 * is meant for the user of a compiler; {@link #getStackTrace} still says where it was made.
 */
public class FlipbookException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Throwable origin = new Throwable();

  /** Makes a failure with this message. */
  public FlipbookException(String message) {
    this(message, null);
  }

  /** Makes a failure with this message and cause. */
  public FlipbookException(String message, @Nullable Throwable cause) {
    super(message, cause, /* enableSuppression= */ true, /* writableStackTrace= */ false);
  }

  @Override
  public StackTraceElement[] getStackTrace() {
    return Stream.of(origin.getStackTrace())
        .dropWhile(
            frame ->
                frame.getMethodName().equals("<init>")
                    && frame.getClassName().endsWith("Exception"))
        .toArray(StackTraceElement[]::new);
  }
}
