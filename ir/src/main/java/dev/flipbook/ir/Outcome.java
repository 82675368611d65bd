package dev.flipbook.ir;

import java.lang.reflect.Array;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How a call ended, and how many operations it took. */
public sealed interface Outcome {
  /** Returns the number of operations that ran, jumps included. */
  long operations();

  /**
   * The function returned.
   *
   * @param value a boxed primitive or an array; null for a function with no result
   */
  record Returned(@Nullable Object value, long operations) implements Outcome {
    /** Returns the value as {@code String.valueOf} or {@code Arrays.toString} would, or "". */
    @Override
    public String toString() {
      if (value == null || !value.getClass().isArray()) {
        return value == null ? "" : value.toString();
      }
      StringJoiner elements = new StringJoiner(", ", "[", "]");
      for (int i = 0; i < Array.getLength(value); i++) {
        elements.add(String.valueOf(Array.get(value, i)));
      }
      return elements.toString();
    }
  }

  /** The function trapped with the exception of this simple class name. */
  record Trapped(String exception, long operations) implements Outcome {
    @Override
    public String toString() {
      return "trap: " + exception;
    }
  }

  /** The interpreter reached a limit, so what the function does is unknown. */
  record GaveUp(String reason, long operations) implements Outcome {
    @Override
    public String toString() {
      return "gave up: " + reason;
    }
  }
}
