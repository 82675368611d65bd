package dev.flipbook.pipeline.internal.step;

import dev.flipbook.pipeline.internal.unit.UnitState;
import org.jspecify.annotations.Nullable;

/** One thread's scopes for passes that nobody watches, kept so that a step allocates nothing. */
final class ScopeCache {
  private static final int SLOTS = 256;

  private @Nullable LiveScope @Nullable [] scopes;
  private boolean holdsUnits;

  LiveScope get(StepContext context, PassBody<?, ?> body, UnitState unit) {
    if (scopes == null) {
      scopes = new LiveScope[SLOTS];
    }
    int slot = body.serial() & (SLOTS - 1);
    LiveScope scope = scopes[slot];
    if (scope == null || !scope.isFreeFor(context, body, unit)) {
      scope = new LiveScope(context, body, unit, null, null);
      scopes[slot] = scope;
      holdsUnits |= unit.isInsideForEach();
    }
    return scope;
  }

  /** A kept scope would keep its unit, and so the whole IR, alive after the pipeline has ended. */
  void forgetUnits() {
    if (holdsUnits) {
      forgetAll();
    }
  }

  void forgetAll() {
    scopes = null;
    holdsUnits = false;
  }
}
