package dev.flipbook.pipeline;

import org.jspecify.annotations.Nullable;

/** An instrument threw. The message names the instrument, the hook and the step. */
public final class InstrumentException extends FlipbookException {
  private static final long serialVersionUID = 1L;

  InstrumentException(
      PassInstrument instrument, String hook, @Nullable Object subject, Throwable cause) {
    super(
        nameOf(instrument)
            + " failed in "
            + hook
            + (subject == null ? "" : " of " + subject)
            + ": "
            + (cause instanceof FlipbookException ? cause.getMessage() : cause.toString()),
        cause);
  }

  static String nameOf(PassInstrument instrument) {
    Class<?> type = instrument.getClass();
    return type.isAnonymousClass() ? type.getName() : type.getSimpleName();
  }
}
