package dev.flipbook.pipeline;

/** Something a pass did or declined to do, in its own words. */
public final class Remark {
  private final String unit;
  private final String message;

  private Remark(String unit, String message) {
    this.unit = unit;
    this.message = message;
  }

  /** Makes a remark, as a reader of stored runs does. A pass calls {@link Scope#remark}. */
  public static Remark of(String unit, String message) {
    return new Remark(unit, message);
  }

  /** Returns the function or other unit that this is about, or the empty string. */
  public String unit() {
    return unit;
  }

  /** Returns what the pass said. */
  public String message() {
    return message;
  }

  @Override
  public String toString() {
    return unit.isEmpty() ? message : unit + ": " + message;
  }
}
