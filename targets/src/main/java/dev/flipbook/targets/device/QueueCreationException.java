package dev.flipbook.targets.device;

import dev.flipbook.pipeline.InputException;
import org.jspecify.annotations.Nullable;

/**
 * There is no queue to be had: the filter is malformed or matches nothing, or the driver refuses.
 */
public final class QueueCreationException extends InputException {
  private static final long serialVersionUID = 1L;

  QueueCreationException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
