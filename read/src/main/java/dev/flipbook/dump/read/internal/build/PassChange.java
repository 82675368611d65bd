package dev.flipbook.dump.read.internal.build;

import org.jspecify.annotations.Nullable;

/**
 * How one pass differs between two builds.
 *
 * @param runs how many runs part at it
 * @param functions how many functions do
 * @param lines how many lines more it added in the second build
 * @param withinNoise whether the times differ no more than those of the builds' passes do by
 *     chance; null if there are none
 */
public record PassChange(
    String pass,
    int runs,
    int functions,
    long lines,
    long firstNanos,
    long secondNanos,
    @Nullable Boolean withinNoise) {
  public long nanos() {
    return secondNanos - firstNanos;
  }

  /** Returns whether the builds differ at this pass in anything but noise. */
  public boolean matters() {
    return runs > 0 || functions > 0 || lines != 0 || Boolean.FALSE.equals(withinNoise);
  }
}
