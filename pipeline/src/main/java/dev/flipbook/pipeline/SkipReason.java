package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

/** Why a pass did not run. */
public final class SkipReason {
  private final String kind;
  private final String message;

  private SkipReason(String kind, String message) {
    this.kind = kind;
    this.message = message;
  }

  /** Makes the reason of an instrument's {@linkplain PassInstrument#reasonForVeto veto}. */
  public static SkipReason of(String kind, String message) {
    return new SkipReason(requireNonNull(kind), requireNonNull(message));
  }

  /**
   * Returns {@code disabled}, {@code level}, {@code vetoed}, {@code prerequisite} or {@code host}.
   * Instruments may add kinds, such as {@code deadline}.
   */
  public String kind() {
    return kind;
  }

  /** Returns the reason in words. */
  @Override
  public String toString() {
    return message;
  }
}
