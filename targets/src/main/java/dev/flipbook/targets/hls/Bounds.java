package dev.flipbook.targets.hls;

import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The best and the worst case of a count, either of which may be unknown. Immutable. */
public final class Bounds {
  static final Bounds UNKNOWN = atMost(OptionalLong.empty());

  private final OptionalLong min;
  private final OptionalLong max;

  Bounds(OptionalLong min, OptionalLong max) {
    this.min = min;
    this.max = max;
  }

  static Bounds atMost(OptionalLong max) {
    return new Bounds(OptionalLong.empty(), max);
  }

  /** Returns the best case, which an estimate never has. */
  public OptionalLong min() {
    return min;
  }

  /** Returns the worst case. */
  public OptionalLong max() {
    return max;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bounds that && min.equals(that.min) && max.equals(that.max);
  }

  @Override
  public int hashCode() {
    return Objects.hash(min, max);
  }

  /** Returns the like of {@code 12}, {@code 20 ~ 5210} or {@code ?}. */
  @Override
  public String toString() {
    String worst = max.isEmpty() ? "?" : Long.toString(max.getAsLong());
    return min.isEmpty() || min.equals(max) ? worst : min.getAsLong() + " ~ " + worst;
  }
}
