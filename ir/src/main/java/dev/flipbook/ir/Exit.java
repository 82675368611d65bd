package dev.flipbook.ir;

import java.util.List;

/** How a body ends. */
public sealed interface Exit {
  /** Returns the values that this passes on. */
  default List<Value> values() {
    return List.of();
  }

  /** Returns a copy that passes on these values. */
  default Exit withValues(List<Value> values) {
    return this;
  }

  /** Ends a branch of an {@code if}, and gives its results. */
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

  /** Leaves an enclosing block or loop, and gives its results. */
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

  /** Starts the next round of an enclosing loop, and gives its parameters. */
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

  /** Leaves the function, with its result if it has one. */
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

  /** Ends the program with an exception, named by its simple class name. */
  record Trap(String exception) implements Exit {}

  /** Follows a statement that never completes, such as a loop that only returns. */
  record Unreachable() implements Exit {}
}
