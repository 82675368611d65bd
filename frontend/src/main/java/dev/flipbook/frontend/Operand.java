package dev.flipbook.frontend;

import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;

/**
 * The value of an expression.
 *
 * @param constant whether Java counts the expression as a constant. That decides types and what is
 *     reachable, so a value that merely happens to be known is not one.
 */
record Operand(Value value, boolean constant) {
  static Operand of(Value value) {
    return new Operand(value, false);
  }

  Type type() {
    return value.type();
  }
}
