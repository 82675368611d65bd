package dev.flipbook.targets.device;

import dev.flipbook.pipeline.InputException;

/** A range has fewer than one or more than three dimensions, or sizes that can't be run. */
public final class InvalidRangeException extends InputException {
  private static final long serialVersionUID = 1L;

  InvalidRangeException(String message) {
    super(message);
  }
}
