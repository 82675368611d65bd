package dev.flipbook.pipeline.internal;

/** The limits that more than one module enforces. */
public final class Limits {
  /** The largest text file that is read whole, in bytes. */
  public static final int FILE_BYTES = 64 << 20;

  private Limits() {}
}
