package dev.flipbook.ir;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * How a call ended: it {@linkplain Returned returned}, it {@linkplain Trapped trapped}, or whatever
 * ran it {@linkplain GaveUp gave up}.
 */
public abstract sealed class Outcome {
  private final long operations;

  private Outcome(long operations) {
    this.operations = operations;
  }

  /** Returns the number of operations that ran, jumps included, or 0 if nothing counted them. */
  public final long operations() {
    return operations;
  }

  /** The function returned. */
  public static final class Returned extends Outcome {
    private final @Nullable Object value;

    /** Makes the outcome of a call that gave this {@linkplain #value value}. */
    public Returned(@Nullable Object value, long operations) {
      super(operations);
      this.value = value;
    }

    /** Returns a boxed primitive or an array, or null for a function with no result. */
    public @Nullable Object value() {
      return value;
    }

    /** Returns the value as {@code String.valueOf} or {@code Arrays.toString} would, or "". */
    @Override
    public String toString() {
      if (value == null || !value.getClass().isArray()) {
        return value == null ? "" : value.toString();
      }
      StringBuilder text = new StringBuilder("[");
      for (int i = 0; i < Array.getLength(value); i++) {
        text.append(i == 0 ? "" : ", ").append(Array.get(value, i));
      }
      return text.append(']').toString();
    }
  }

  /** The function ended where Java would have thrown. */
  public static final class Trapped extends Outcome {
    private final String exception;

    /** Makes the outcome of a call that ended with this {@linkplain #exception exception}. */
    public Trapped(String exception, long operations) {
      super(operations);
      this.exception = exception;
    }

    /** Returns the simple name of the exception's class, such as {@code ArithmeticException}. */
    public String exception() {
      return exception;
    }

    /** Returns {@code trap: } and the exception. */
    @Override
    public String toString() {
      return "trap: " + exception;
    }
  }

  /** The call reached a limit, so what the function does is unknown. */
  public static final class GaveUp extends Outcome {
    private final String reason;

    /** Makes the outcome of a call that was stopped for this {@linkplain #reason reason}. */
    public GaveUp(String reason, long operations) {
      super(operations);
      this.reason = reason;
    }

    /** Returns which limit was reached, in words. */
    public String reason() {
      return reason;
    }

    /** Returns {@code gave up: } and the reason. */
    @Override
    public String toString() {
      return "gave up: " + reason;
    }
  }
}
