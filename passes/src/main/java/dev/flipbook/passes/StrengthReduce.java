package dev.flipbook.passes;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Const;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Replaces costly operations with cheap ones: multiplying and dividing by a power of two with
 * shifts and masks, and multiplying a loop's counter with a second counter.
 *
 * <pre>
 * %r: int = mul %x, 8      =>      %r: int = shl %x, 3
 * </pre>
 */
final class StrengthReduce extends FunctionPass {
  static final Pass<Func> PASS =
      of(
          PassInfo.of("strength-reduce")
              .withOptLevel(2)
              .withDescription(
                  "Turns multiplications and divisions into shifts, masks and running sums."),
          StrengthReduce::new);

  private final Flow flow = flow();
  private final Set<Value> nonNegative = new HashSet<>();

  /** For each loop, the products that became parameters and what each round adds to them. */
  private final Map<String, Map<Var, Value>> strides = new HashMap<>();

  private StrengthReduce(Func function, Scope scope) {
    super(function, scope);
  }

  @Override
  protected void visit(Stmt statement) {
    if (statement instanceof Stmt.Let let) {
      emit(reduce(let));
      if (isNonNegative(let)) {
        nonNegative.add(let.result());
      }
    } else {
      super.visit(statement instanceof Stmt.Loop loop ? withRunningSums(loop) : statement);
    }
  }

  @Override
  protected Exit visit(Exit exit) {
    Map<Var, Value> sums = exit instanceof Exit.Continue jump ? strides.get(jump.label()) : null;
    if (sums == null) {
      return exit;
    }
    List<Value> values = new ArrayList<>(exit.values());
    sums.forEach((sum, stride) -> values.add(let(sum, Op.ADD, sum, stride)));
    return exit.withValues(values);
  }

  private Stmt.Let reduce(Stmt.Let let) {
    Op op = let.op();
    if (op != Op.MUL && op != Op.DIV && op != Op.REM) {
      return let;
    }
    int side = op == Op.MUL && let.operands().get(0) instanceof Const ? 0 : 1;
    if (!(let.operands().get(side) instanceof Const constant)) {
      return let;
    }
    Var result = let.result();
    Value x = let.operands().get(1 - side);
    if (constant.type().isFloating()) {
      return op == Op.DIV ? byReciprocal(let, constant) : let;
    } else if (!isPowerOfTwo(constant)
        || !shouldRewrite(
            op == Op.MUL ? "mul-to-shift" : op == Op.DIV ? "div-to-shift" : "rem-to-mask",
            let,
            op == Op.MUL ? "multiplications reduced" : "divisions reduced")) {
      return let;
    }
    Const shift = Const.of(Long.numberOfTrailingZeros(constant.bits()));
    Const mask = new Const(x.type(), constant.bits() - 1);
    if (op == Op.MUL) {
      return new Stmt.Let(result, Op.SHL, x, shift);
    } else if (isNonNegative(x)) {
      return op == Op.DIV
          ? new Stmt.Let(result, Op.SHR, x, shift)
          : new Stmt.Let(result, Op.AND, x, mask);
    }
    // A shift rounds down and a division rounds toward zero, so a negative number needs a nudge.
    Var sign = let(result, Op.SHR, x, Const.of(Algebra.width(x.type()) - 1));
    Var nudged = let(result, Op.ADD, x, let(result, Op.AND, sign, mask));
    return op == Op.DIV
        ? new Stmt.Let(result, Op.SHR, nudged, shift)
        : new Stmt.Let(
            result, Op.SUB, x, let(result, Op.AND, nudged, new Const(x.type(), ~mask.bits())));
  }

  private static boolean isPowerOfTwo(Value value) {
    return value instanceof Const constant
        && constant.bits() > 1
        && Long.bitCount(constant.bits()) == 1;
  }

  /** Only a power of two has a reciprocal that is exact, and so gives the same quotient. */
  private Stmt.Let byReciprocal(Stmt.Let let, Const divisor) {
    double value = Math.abs(((Number) divisor.boxed()).doubleValue());
    int exponent = Math.getExponent(value);
    if (Math.abs(exponent) >= Float.MAX_EXPONENT
        || value != Math.scalb(1.0, exponent)
        || !shouldRewrite("div-to-mul", let, "divisions reduced")) {
      return let;
    }
    Const one = divisor.type() == Type.FLOAT ? Const.of(1f) : Const.of(1.0);
    return new Stmt.Let(
        let.result(),
        Op.MUL,
        let.operands().get(0),
        Op.DIV.fold(one.type(), List.of(one, divisor)).orElseThrow());
  }

  private boolean isNonNegative(Value value) {
    return value instanceof Const constant
        ? constant.bits() >= 0
        : value.type() == Type.CHAR || nonNegative.contains(value);
  }

  private boolean isNonNegative(Stmt.Let let) {
    Type type = let.result().type();
    Value x = let.operands().get(0);
    Value y = let.operands().get(let.operands().size() - 1);
    return (type == Type.INT || type == Type.LONG)
        && switch (let.op()) {
          case LENGTH, POPCOUNT, CLZ, CTZ -> true;
          case AND, MAX -> isNonNegative(x) || isNonNegative(y);
          case OR, XOR, MIN, DIV -> isNonNegative(x) && isNonNegative(y);
          case SHR, REM -> isNonNegative(x);
          case USHR ->
              isNonNegative(x)
                  || (y instanceof Const count && count.bits() % Algebra.width(type) != 0);
          case CAST -> x.type() != Type.LONG && !x.type().isFloating() && isNonNegative(x);
          default -> false;
        };
  }

  /** Makes a parameter of each product of a counter and a fixed value that every round computes. */
  private Stmt.Loop withRunningSums(Stmt.Loop loop) {
    Flow.Region region = flow.region(loop.label());
    Counter counter = Counter.of(loop, region);
    if (counter != null
        && counter.step() > 0
        && counter.isFinite()
        && isNonNegative(counter.start())) {
      nonNegative.add(counter.parameter());
    }
    Set<Value> varying = new HashSet<>(loop.parameters());
    Map<Var, Value> sums = new LinkedHashMap<>();
    List<Value> initial = new ArrayList<>(loop.operands());
    List<Stmt> kept = new ArrayList<>();
    for (Stmt statement : loop.body().statements()) {
      varying.addAll(statement.results());
      if (statement instanceof Stmt.Let let && let.op() == Op.MUL) {
        int side = varying.contains(let.operands().get(0)) ? 0 : 1;
        Value factor = let.operands().get(1 - side);
        Const step =
            let.operands().get(side) instanceof Var parameter ? region.steps.get(parameter) : null;
        if (step != null
            && !varying.contains(factor)
            && !isPowerOfTwo(factor)
            && shouldRewrite("running-sum", let, "products made running sums")) {
          initial.add(
              product(
                  let.result(),
                  loop.operands().get(loop.parameters().indexOf(let.operands().get(side))),
                  factor));
          sums.put(let.result(), product(let.result(), step, factor));
          continue;
        }
      }
      kept.add(statement);
    }
    if (sums.isEmpty()) {
      return loop;
    }
    strides.put(loop.label(), sums);
    List<Var> parameters =
        Stream.concat(loop.parameters().stream(), sums.keySet().stream()).toList();
    return new Stmt.Loop(
        loop.results(),
        loop.label(),
        parameters,
        initial,
        loop.attributes(),
        new Body(kept, loop.body().exit()));
  }

  private Value product(Var namesake, Value first, Value second) {
    if (first instanceof Const known && second instanceof Const other) {
      return new Const(known.type(), known.bits() * other.bits());
    } else if (first instanceof Const known && (known.bits() == 0 || known.bits() == 1)) {
      return known.bits() == 0 ? first : second;
    }
    return let(namesake, Op.MUL, first, second);
  }
}
