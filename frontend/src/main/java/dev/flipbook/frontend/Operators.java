package dev.flipbook.frontend;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.flipbook.ir.Const;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import java.util.List;

/** Java's operators and conversions, on operands that have been evaluated. */
final class Operators {
  private final Builder builder;

  Operators(Builder builder) {
    this.builder = builder;
  }

  /** Converts as a cast does. */
  Operand cast(Operand operand, Type type, String hint, Node at) {
    if (operand.type() == type) {
      return operand;
    } else if (!operand.type().isNumeric() || !type.isNumeric()) {
      throw mismatch(operand, type, at);
    }
    return apply(hint, Op.CAST, type, operand);
  }

  /** Converts as an assignment does. */
  Operand convert(Operand operand, Type type, String hint, Node at) {
    if (!Types.widens(operand.type(), type) && !Types.fits(operand, type)) {
      throw mismatch(operand, type, at);
    }
    return cast(operand, type, hint, at);
  }

  Operand unary(UnaryExpr unary, Operand operand, String hint) {
    if (unary.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT) {
      return apply(hint, Op.NOT, Type.BOOLEAN, convert(operand, Type.BOOLEAN, "", unary));
    }
    boolean complement = unary.getOperator() == UnaryExpr.Operator.BITWISE_COMPLEMENT;
    Type type = promoted(operand, operand, complement, unary);
    Operand value = cast(operand, type, "", unary);
    return unary.getOperator() == UnaryExpr.Operator.PLUS
        ? value
        : apply(hint, complement ? Op.NOT : Op.NEG, type, value);
  }

  Operand binary(Op op, Operand left, Operand right, String hint, Node at) {
    boolean logic = op == Op.AND || op == Op.OR || op == Op.XOR;
    boolean equality = op == Op.EQ || op == Op.NE;
    if (left.type() == right.type()
        && ((logic && left.type() == Type.BOOLEAN) || (equality && !left.type().isNumeric()))) {
      return apply(hint, op, Type.BOOLEAN, left, right);
    }
    boolean shift = op == Op.SHL || op == Op.SHR || op == Op.USHR;
    Type both = promoted(left, right, logic || shift, at);
    Type type = shift ? Types.promote(left.type(), Type.INT) : both;
    boolean comparison = op.opposite().isPresent();
    return apply(
        hint,
        op,
        comparison ? Type.BOOLEAN : type,
        cast(left, type, "", at),
        cast(right, shift ? Type.INT : type, "", at));
  }

  /**
   * Returns the operation for an operator, which for {@code &&} and {@code ||} is the strict one.
   */
  static Op of(BinaryExpr.Operator operator) {
    return switch (operator) {
      case OR, BINARY_OR -> Op.OR;
      case AND, BINARY_AND -> Op.AND;
      case XOR -> Op.XOR;
      case EQUALS -> Op.EQ;
      case NOT_EQUALS -> Op.NE;
      case LESS -> Op.LT;
      case GREATER -> Op.GT;
      case LESS_EQUALS -> Op.LE;
      case GREATER_EQUALS -> Op.GE;
      case LEFT_SHIFT -> Op.SHL;
      case SIGNED_RIGHT_SHIFT -> Op.SHR;
      case UNSIGNED_RIGHT_SHIFT -> Op.USHR;
      case PLUS -> Op.ADD;
      case MINUS -> Op.SUB;
      case MULTIPLY -> Op.MUL;
      case DIVIDE -> Op.DIV;
      case REMAINDER -> Op.REM;
    };
  }

  private Operand apply(String hint, Op op, Type type, Operand... operands) {
    Value[] values = new Value[operands.length];
    boolean constant = true;
    for (int i = 0; i < operands.length; i++) {
      values[i] = operands[i].value();
      constant &= operands[i].constant();
    }
    Const folded = constant ? op.fold(type, List.of(values)).orElse(null) : null;
    return folded != null
        ? new Operand(folded, true)
        : Operand.of(builder.let(hint, op, type, values));
  }

  private static Type promoted(Operand left, Operand right, boolean integral, Node at) {
    for (Operand operand : List.of(left, right)) {
      if (!Types.widens(operand.type(), integral ? Type.LONG : Type.DOUBLE)) {
        throw new Unsupported(
            at, Unsupported.quote(at) + " can't take a value of type " + operand.type());
      }
    }
    return Types.promote(left.type(), right.type());
  }

  private static Unsupported mismatch(Operand operand, Type type, Node at) {
    return new Unsupported(at, "expected " + type + ", found " + operand.type());
  }
}
