package dev.flipbook.passes;

import dev.flipbook.ir.Const;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What ends a counted loop: a parameter that moves by a constant step, and a test against a fixed
 * bound before anything else that branches.
 *
 * @param index of the parameter
 * @param test the loop ends when {@code parameter test bound} holds
 * @param setup the statements at the head of the loop that compute the bound, if it needs any
 * @param position of the {@code if} that leaves, among the loop's statements
 */
record Counter(
    Stmt.Loop loop,
    int index,
    long step,
    Op test,
    Value bound,
    List<Stmt.Let> setup,
    int position) {

  static @Nullable Counter of(Stmt.Loop loop, Flow.Region region) {
    Set<Value> varying = new HashSet<>(loop.parameters());
    Map<Value, Stmt.Let> head = new HashMap<>();
    List<Stmt.Let> fixed = new ArrayList<>();
    for (Stmt statement : loop.body().statements()) {
      if (statement instanceof Stmt.Let let) {
        head.put(let.result(), let);
        if (let.isPure() && let.operands().stream().noneMatch(varying::contains)) {
          fixed.add(let);
        } else {
          varying.add(let.result());
        }
        continue;
      }
      if (statement instanceof Stmt.If guard
          && guard.results().isEmpty()
          && guard.otherwise().isEmpty()
          && guard.then().statements().isEmpty()
          && guard.then().exit() instanceof Exit.Break exit
          && exit.label().equals(loop.label())) {
        Stmt.Let test = head.get(guard.condition());
        for (int side = 0; test != null && Algebra.isComparison(test.op()) && side < 2; side++) {
          Value bound = test.operands().get(1 - side);
          Const step =
              test.operands().get(side) instanceof Var parameter
                  ? region.steps.get(parameter)
                  : null;
          if (step != null && !varying.contains(bound)) {
            return new Counter(
                loop,
                loop.parameters().indexOf(test.operands().get(side)),
                step.bits(),
                side == 0 ? test.op() : Algebra.mirror(test.op()),
                bound,
                head.containsKey(bound) ? fixed : List.of(),
                head.size());
          }
        }
      }
      break;
    }
    return null;
  }

  Var parameter() {
    return loop.parameters().get(index);
  }

  Value start() {
    return loop.operands().get(index);
  }

  /** Returns whether the loop runs while the counter is on the near side of the bound. */
  boolean approaches() {
    return step > 0 ? test == Op.GE || test == Op.GT : test == Op.LE || test == Op.LT;
  }

  /** Returns whether the counter must meet the bound before it can wrap around. */
  boolean isFinite() {
    boolean boundIsInside =
        bound instanceof Const limit
            && limit.bits() > Integer.MIN_VALUE
            && limit.bits() < Integer.MAX_VALUE;
    return (Math.abs(step) == 1
            && approaches()
            && (test == Op.GE || test == Op.LE || boundIsInside))
        || trips().isPresent();
  }

  /**
   * Returns how often the test lets the loop go on, if that is known and the counter never wraps.
   */
  OptionalLong trips() {
    if (!(start() instanceof Const first && bound instanceof Const last)
        || !(approaches() || test == Op.EQ)) {
      return OptionalLong.empty();
    }
    BigInteger stride = BigInteger.valueOf(step);
    BigInteger distance =
        BigInteger.valueOf(last.bits()).subtract(BigInteger.valueOf(first.bits()));
    BigInteger[] whole = distance.divideAndRemainder(stride);
    boolean behind = distance.signum() == -stride.signum();
    boolean lands = whole[1].signum() == 0;
    if (test == Op.EQ && (behind || !lands)) {
      return OptionalLong.empty();
    }
    boolean stopsOnBound = lands && test != Op.GT && test != Op.LT;
    BigInteger trips =
        behind ? BigInteger.ZERO : stopsOnBound ? whole[0] : whole[0].add(BigInteger.ONE);
    BigInteger end = trips.multiply(stride).add(BigInteger.valueOf(first.bits()));
    return trips.bitLength() < 63 && end.bitLength() < Algebra.width(first.type())
        ? OptionalLong.of(trips.longValue())
        : OptionalLong.empty();
  }
}
