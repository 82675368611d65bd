package dev.flipbook.ir;

import java.util.List;

/** How a body ends. */
public sealed interface Exit {
  /** Returns the values that this passes on. */
  default List<Value> values() {
    return List.of();
  }

  /** Returns an exit of the same kind that passes on these values, if its kind passes any. */
  default Exit withValues(List<Value> values) {
    return this;
  }

  /**
   * Ends a branch of an {@code if}, and gives its results.
   *
   * @param values one for each result of the {@code if}
   */
  record Yield(List<Value> values) implements Exit {
    /** Copies the values. */
    public Yield {
      values = List.copyOf(values);
    }

    @Override
    public Exit withValues(List<Value> values) {
      return new Yield(values);
    }
  }

  /**
   * Leaves an enclosing block or loop, and gives its results.
   *
   * @param label of the block or loop
   * @param values one for each of its results
   */
  record Break(String label, List<Value> values) implements Exit {
    /** Copies the values. */
    public Break {
      values = List.copyOf(values);
    }

    @Override
    public Exit withValues(List<Value> values) {
      return new Break(label, values);
    }
  }

  /**
   * Starts the next round of an enclosing loop, and gives its parameters.
   *
   * @param label of the loop
   * @param values one for each of its parameters
   */
  record Continue(String label, List<Value> values) implements Exit {
    /** Copies the values. */
    public Continue {
      values = List.copyOf(values);
    }

    @Override
    public Exit withValues(List<Value> values) {
      return new Continue(label, values);
    }
  }

  /**
   * Leaves the function, with its result if it has one.
   *
   * @param values one, or none
   */
  record Return(List<Value> values) implements Exit {
    /** Copies the values. */
    public Return {
      values = List.copyOf(values);
    }

    @Override
    public Exit withValues(List<Value> values) {
      return new Return(values);
    }
  }

  /**
   * Ends the program with an exception.
   *
   * @param exception the simple name of its class
   */
  record Trap(String exception) implements Exit {}

  /** Follows a statement that never completes, such as a loop that only returns. */
  record Unreachable() implements Exit {}
}
