package dev.flipbook.ir;

/** An operand. */
public sealed interface Value permits Var, Const, TableRef {
  /** Returns the operand's type. */
  Type type();
}
