package dev.flipbook.pipeline.internal;

import dev.flipbook.pipeline.Flag;

/** The flags whose value names a file or a directory. */
public final class PathFlags {
  private PathFlags() {}

  /** Returns whether a flag is one of them, which its label says. */
  public static boolean includes(Flag flag) {
    return flag.valueLabel().equals("DIR") || flag.valueLabel().equals("FILE");
  }
}
