package dev.flipbook.frontend;

/** A method that is not in the module, and why. */
public final class LeftOut {
  private final String place;
  private final String method;
  private final String reason;

  LeftOut(String place, String method, String reason) {
    this.place = place;
    this.method = method;
    this.reason = reason;
  }

  /** Returns the name that the function would have had, such as {@code Integer.toString-int}. */
  public String method() {
    return method;
  }

  /** Returns the first thing in the method that could not be compiled. */
  public String reason() {
    return reason;
  }

  /** Returns {@code file:line:column: method: reason}. */
  @Override
  public String toString() {
    return place + ": " + method + ": " + reason;
  }
}
