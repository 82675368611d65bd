package dev.flipbook.ir.internal;

/** When a call is given up, in the interpreter and on a device alike. */
public final class CallLimits {
  public static final long OPERATIONS = 1_000_000_000;
  public static final int DEPTH = 10_000;

  /** For the many short calls of {@code check-each}. */
  public static final long SAMPLE_OPERATIONS = 100_000;

  public static final int SAMPLE_DEPTH = 200;

  private CallLimits() {}
}
