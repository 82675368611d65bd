package dev.flipbook.pipeline.internal;

import dev.flipbook.pipeline.FlipbookException;
import org.jspecify.annotations.Nullable;

/** Keeps every failure when several things go wrong at once. */
public final class Failures {
  private Failures() {}

  /** Returns the first failure, with the second suppressed in it. */
  public static @Nullable FlipbookException merge(
      @Nullable FlipbookException first, @Nullable FlipbookException second) {
    if (first == null) {
      return second;
    }
    suppress(first, second);
    return first;
  }

  @SuppressWarnings("ReferenceEquality")
  public static void suppress(Throwable main, @Nullable Throwable other) {
    if (other != null && other != main) {
      main.addSuppressed(other);
    }
  }

  public static void raise(@Nullable FlipbookException failure) {
    if (failure != null) {
      throw failure;
    }
  }
}
