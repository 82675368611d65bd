package dev.flipbook.targets.device;

import dev.flipbook.pipeline.FlipbookException;
import org.jspecify.annotations.Nullable;

/** A kernel could not be run: its arguments don't fit, or the device refuses it. */
public final class KernelSubmitException extends FlipbookException {
  private static final long serialVersionUID = 1L;

  KernelSubmitException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
