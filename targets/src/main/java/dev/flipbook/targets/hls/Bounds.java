package dev.flipbook.targets.hls;

import org.jspecify.annotations.Nullable;

/**
 * The best and the worst case of a count. An end that is not known is null.
 *
 * @param min the best case
 * @param max the worst case
 */
public record Bounds(@Nullable Long min, @Nullable Long max) {
  /** Nothing is known. */
  public static final Bounds UNKNOWN = new Bounds(null, null);

  static Bounds atMost(@Nullable Long max) {
    return new Bounds(null, max);
  }

  /** Returns the like of {@code 12}, {@code 20 ~ 5210} or {@code ?}. */
  @Override
  public String toString() {
    String worst = max == null ? "?" : max.toString();
    return min == null || min.equals(max) ? worst : min + " ~ " + worst;
  }
}
