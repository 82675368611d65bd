package dev.flipbook.pipeline;

/** Why a pass that has been reached should run, if it should. */
enum Demand {
  DISABLED,
  ABOVE_LEVEL,
  OPTIONAL,
  REQUIRED,
  MANDATORY;

  boolean isOff() {
    return this == DISABLED || this == ABOVE_LEVEL;
  }

  SkipReason reason(PassInfo info, PassContext context) {
    return this == DISABLED ? SkipReason.disabled() : SkipReason.aboveLevel(info, context);
  }
}
