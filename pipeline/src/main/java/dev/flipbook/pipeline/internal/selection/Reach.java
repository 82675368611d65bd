package dev.flipbook.pipeline.internal.selection;

/** The ways in which a pass can be reached, which differ in the names that apply. */
public enum Reach {
  STEP,
  /** For one unit of a step that covers them all. Only names with that unit apply. */
  UNIT_OF_STEP,
  /** Inside {@code Scope.map}, where an occurrence would depend on the threads. */
  NO_STEP
}
