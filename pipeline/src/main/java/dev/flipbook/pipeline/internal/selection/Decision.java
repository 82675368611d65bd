package dev.flipbook.pipeline.internal.selection;

import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.SkipReason;
import org.jspecify.annotations.Nullable;

/** Whether a pass that has been reached is on, and how firmly. */
public enum Decision {
  DISABLED,
  ABOVE_LEVEL,
  /** It runs unless an instrument vetoes it. */
  OPTIONAL,
  /** The pass says that no instrument can veto it. */
  ESSENTIAL,
  /** The context says so, whatever the pass's level. */
  REQUIRED,
  /** Nothing can turn it off. */
  MANDATORY;

  /** Decides on a pass that no name applies to. */
  public static Decision byLevel(PassInfo info, int optLevel) {
    if (info.isMandatory()) {
      return MANDATORY;
    }
    return info.optLevel() > optLevel ? ABOVE_LEVEL : info.isEssential() ? ESSENTIAL : OPTIONAL;
  }

  /** Of what two names say, disabling wins over requiring. */
  public static @Nullable Decision stronger(@Nullable Decision first, @Nullable Decision second) {
    return first == DISABLED || second == null ? first : second;
  }

  public boolean isOn() {
    return this != DISABLED && this != ABOVE_LEVEL;
  }

  /** Returns why a pass is off. */
  public SkipReason reason(PassInfo info, int optLevel) {
    return this == DISABLED
        ? SkipReason.of("disabled", "disabled")
        : SkipReason.of(
            "level", "needs opt level " + info.optLevel() + ", and the context has " + optLevel);
  }

  /** Returns why a pass that is on can't run. */
  public static SkipReason lacking(String prerequisite) {
    return SkipReason.of("prerequisite", "its prerequisite " + prerequisite + " did not run");
  }
}
