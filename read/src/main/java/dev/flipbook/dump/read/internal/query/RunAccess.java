package dev.flipbook.dump.read.internal.query;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives the viewer the model behind a {@code Run}, which no public method of that may return. */
public final class RunAccess {
  private static volatile @Nullable Function<Object, RunView> opener;

  private RunAccess() {}

  /** {@code Run} calls this as its class is initialized. */
  public static void grant(Function<Object, RunView> viewOfRun) {
    opener = viewOfRun;
  }

  public static RunView viewOf(Object run) {
    return requireNonNull(opener).apply(run);
  }
}
