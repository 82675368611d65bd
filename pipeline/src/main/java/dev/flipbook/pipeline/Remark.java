package dev.flipbook.pipeline;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something a pass did or declined to do, in its own words. */
public final class Remark {
  private final String unit;
  private final String message;
  private final @Nullable SourceLocation location;

  private Remark(String unit, String message, @Nullable SourceLocation location) {
    this.location = location;
    this.unit = unit;
    this.message = message;
  }

  /** Makes a remark, as a reader of stored runs does. A pass calls {@link Scope#remark}. */
  public static Remark of(String unit, String message) {
    return new Remark(unit, message, null);
  }

  /** Returns this remark about a place in the source, or with null about none. */
  public Remark at(@Nullable SourceLocation place) {
    return new Remark(unit, message, place);
  }

  /** Returns the function or other unit that this is about, or the empty string. */
  public String unit() {
    return unit;
  }

  /** Returns what the pass said. */
  public String message() {
    return message;
  }

  /** Returns the place in the source that this is about. */
  public Optional<SourceLocation> location() {
    return Optional.ofNullable(location);
  }

  @Override
  public String toString() {
    return unit.isEmpty() ? message : unit + ": " + message;
  }
}
