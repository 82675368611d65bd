package dev.flipbook.passes;

import dev.flipbook.ir.Const;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Identities that hold for every value. Floating arithmetic has almost none: even {@code x * 1.0}
 * changes the bits of a NaN.
 */
final class Algebra {
  private final Function<Value, Stmt.@Nullable Let> definitions;

  Algebra(Function<Value, Stmt.@Nullable Let> definitions) {
    this.definitions = definitions;
  }

  /** A statement's result is a value that exists, or the result of a simpler statement. */
  sealed interface Simpler {}

  record Existing(Value value) implements Simpler {}

  record Computed(Op op, List<Value> operands) implements Simpler {}

  static boolean isComparison(Op op) {
    return op.opposite().isPresent();
  }

  static boolean isCommutative(Op op) {
    return isAssociative(op) || op == Op.EQ || op == Op.NE;
  }

  private static boolean isAssociative(Op op) {
    return switch (op) {
      case ADD, MUL, AND, OR, XOR, MIN, MAX -> true;
      default -> false;
    };
  }

  /** Returns the operation that gives the same answer with its operands swapped. */
  static Op mirror(Op op) {
    return switch (op) {
      case LT -> Op.GT;
      case GT -> Op.LT;
      case LE -> Op.GE;
      case GE -> Op.LE;
      default -> op;
    };
  }

  static int width(Type type) {
    return type == Type.LONG ? 64 : 32;
  }

  /** Applies the first identity that fits. */
  @Nullable Simpler simplify(Stmt.Let let) {
    Op op = let.op();
    Type type = let.result().type();
    Const folded = op.fold(type, let.operands()).orElse(null);
    if (folded != null) {
      return new Existing(folded);
    }
    Value x = let.operands().get(0);
    if (op == Op.SELECT) {
      return select(x, let.operands().get(1), let.operands().get(2));
    } else if (op.arity() == 1) {
      return unary(op, type, x);
    } else if (x.type().isFloating() || op == Op.LOAD) {
      return null;
    }
    Value y = let.operands().get(1);
    if (y instanceof Const constant) {
      Simpler simpler = withConstant(op, x, constant);
      return simpler != null ? simpler : regroup(let, x, constant);
    } else if (x instanceof Const constant) {
      return constantFirst(op, constant, y);
    }
    return x.equals(y) ? withItself(op, type, x) : cancel(op, x, y);
  }

  private static Simpler computed(Op op, Value... operands) {
    return new Computed(op, List.of(operands));
  }

  private @Nullable Value operandOf(Op op, Value value) {
    Stmt.Let source = definitions.apply(value);
    return source != null && source.op() == op ? source.operands().get(0) : null;
  }

  private @Nullable Simpler select(Value condition, Value ifTrue, Value ifFalse) {
    Value negated = operandOf(Op.NOT, condition);
    if (condition instanceof Const || ifTrue.equals(ifFalse)) {
      return new Existing(condition.equals(Const.FALSE) ? ifFalse : ifTrue);
    } else if (ifFalse.equals(Const.FALSE)) {
      return computed(Op.AND, condition, ifTrue);
    } else if (ifTrue.equals(Const.TRUE)) {
      return computed(Op.OR, condition, ifFalse);
    } else if (ifTrue.equals(Const.FALSE) && ifFalse.equals(Const.TRUE)) {
      return computed(Op.NOT, condition);
    } else if (negated != null) {
      return computed(Op.SELECT, negated, ifFalse, ifTrue);
    }
    Stmt.Let test = definitions.apply(condition);
    if (test == null
        || ifTrue.type().isFloating()
        || !isComparison(test.op())
        || test.op() == Op.EQ
        || test.op() == Op.NE) {
      return null;
    }
    boolean inOrder = test.operands().equals(List.of(ifTrue, ifFalse));
    boolean less = test.op() == Op.LT || test.op() == Op.LE;
    return inOrder || test.operands().equals(List.of(ifFalse, ifTrue))
        ? computed(less == inOrder ? Op.MIN : Op.MAX, ifTrue, ifFalse)
        : null;
  }

  private @Nullable Simpler unary(Op op, Type type, Value x) {
    if (op == Op.CAST && x.type() == type && !type.isFloating()) {
      return new Existing(x);
    }
    Stmt.Let source = definitions.apply(x);
    if (source == null) {
      return null;
    }
    Value inner = source.operands().get(0);
    if ((op == Op.LENGTH && source.op() == Op.NEW) || (op == Op.BITCAST && source.op() == op)) {
      return new Existing(inner);
    } else if (inner.type().isFloating()) {
      return null;
    } else if (op == source.op() && (op == Op.NEG || op == Op.NOT || op == Op.ABS)) {
      return new Existing(op == Op.ABS ? x : inner);
    } else if (op == Op.NOT && isComparison(source.op())) {
      return new Computed(source.op().opposite().orElseThrow(), source.operands());
    } else if (op == Op.CAST && source.op() == Op.CAST && !x.type().isFloating()) {
      // The first cast loses nothing, or nothing that the second keeps.
      boolean exact = x.type() == Type.LONG || (x.type() == Type.INT && inner.type() != Type.LONG);
      return exact || (x.type() == Type.INT && !type.isFloating() && type != Type.LONG)
          ? computed(Op.CAST, inner)
          : null;
    }
    return null;
  }

  private static @Nullable Simpler constantFirst(Op op, Const x, Value y) {
    if (isCommutative(op) || isComparison(op)) {
      return computed(mirror(op), y, x);
    } else if (x.bits() == 0 && op == Op.SUB) {
      return computed(Op.NEG, y);
    }
    return x.bits() == 0 && (op == Op.SHL || op == Op.SHR || op == Op.USHR)
        ? new Existing(x)
        : null;
  }

  private static @Nullable Simpler withConstant(Op op, Value x, Const y) {
    boolean zero = y.bits() == 0;
    boolean one = y.bits() == 1;
    boolean allOnes = y.bits() == -1 || y.equals(Const.TRUE);
    return switch (op) {
      case ADD, SUB -> zero ? new Existing(x) : null;
      case MUL, DIV ->
          one
              ? new Existing(x)
              : allOnes ? computed(Op.NEG, x) : zero && op == Op.MUL ? new Existing(y) : null;
      case REM -> one || allOnes ? new Existing(new Const(y.type(), 0)) : null;
      case AND -> zero || allOnes ? new Existing(zero ? y : x) : null;
      case OR -> zero || allOnes ? new Existing(zero ? x : y) : null;
      case XOR -> zero ? new Existing(x) : allOnes ? computed(Op.NOT, x) : null;
      case SHL, SHR, USHR -> y.bits() % width(x.type()) == 0 ? new Existing(x) : null;
      case EQ, NE ->
          y.type() != Type.BOOLEAN
              ? null
              : one == (op == Op.EQ) ? new Existing(x) : computed(Op.NOT, x);
      default -> null;
    };
  }

  /** Turns {@code (x op a) op b} into {@code x op c}. */
  private @Nullable Simpler regroup(Stmt.Let let, Value x, Const b) {
    Stmt.Let source = definitions.apply(x);
    if (source == null
        || source.operands().size() != 2
        || !(source.operands().get(1) instanceof Const a)) {
      return null;
    }
    Op op = let.op();
    Value inner = source.operands().get(0);
    Const first = Flow.offset(source);
    Const second = Flow.offset(let);
    if (first != null && second != null) {
      long sum = new Const(x.type(), first.bits() + second.bits()).bits();
      return computed(sum < 0 ? Op.SUB : Op.ADD, inner, new Const(x.type(), Math.abs(sum)));
    } else if (op != source.op()) {
      return null;
    } else if (isAssociative(op)) {
      return computed(op, inner, op.fold(x.type(), List.of(a, b)).orElseThrow());
    } else if (op == Op.SHL || op == Op.SHR || op == Op.USHR) {
      int last = width(x.type()) - 1;
      int count = (int) ((a.bits() & last) + (b.bits() & last));
      return count <= last || op == Op.SHR
          ? computed(op, inner, Const.of(Math.min(count, last)))
          : new Existing(new Const(x.type(), 0));
    }
    return null;
  }

  private static @Nullable Simpler withItself(Op op, Type type, Value x) {
    return switch (op) {
      case AND, OR, MIN, MAX -> new Existing(x);
      case SUB, XOR, NE, LT, GT -> new Existing(new Const(type, 0));
      case EQ, LE, GE -> new Existing(Const.TRUE);
      default -> null;
    };
  }

  /**
   * Turns {@code (a + y) - y} and its like into {@code a}, and {@code x + -y} into {@code x - y}.
   */
  private @Nullable Simpler cancel(Op op, Value x, Value y) {
    if (op != Op.ADD && op != Op.SUB && op != Op.XOR) {
      return null;
    }
    Op inverse = op == Op.ADD ? Op.SUB : op == Op.SUB ? Op.ADD : Op.XOR;
    Stmt.Let source = definitions.apply(x);
    if (source != null && source.op() == inverse) {
      int side = source.operands().lastIndexOf(y);
      if (side == 1 || (side == 0 && inverse != Op.SUB)) {
        return new Existing(source.operands().get(1 - side));
      }
    }
    Value negated = op == Op.XOR ? null : operandOf(Op.NEG, y);
    return negated == null ? null : computed(inverse, x, negated);
  }
}
