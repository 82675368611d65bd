package dev.flipbook.pipeline.internal;

/** The limits of size and nesting that more than one module enforces. */
public final class Limits {
  /** The largest text file that is read whole, in bytes. */
  public static final int FILE_BYTES = 64 << 20;

  /** How deep groups may nest in a pipeline string. */
  public static final int PIPELINE_NESTING = 100;

  private Limits() {}
}
