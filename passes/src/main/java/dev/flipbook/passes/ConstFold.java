package dev.flipbook.passes;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Const;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Replaces each value that is always the same constant, through branches and around loops, and
 * keeps only the side of an {@code if} that can run. Inside a branch its condition is known. An
 * operation that would trap stays.
 *
 * <pre>
 * %n: int = mul 6, 7
 * %r: int = add %x, %n      =>      %r: int = add %x, 42
 * </pre>
 */
final class ConstFold extends FunctionPass {
  static final Pass<Func> PASS =
      of(
          PassInfo.of("const-fold")
              .withOptLevel(1)
              .withDescription(
                  "Computes constants, through branches and loops, and drops branches that can't run."),
          ConstFold::new);

  private final Constants constants;
  private final Map<Value, Stmt.Let> equalities = new HashMap<>();
  private final Set<Value> loopParameters = new HashSet<>();
  private final ScopedMap<Value, Const> assumed = new ScopedMap<>(0);

  private ConstFold(Func function, Scope scope) {
    super(function, scope);
    this.constants = new Constants(function, name -> scope.outer(TABLES).get(name));
  }

  @Override
  protected Body rewrite(Body body) {
    return assumed.within(() -> super.rewrite(body));
  }

  @Override
  protected void visit(Stmt statement) {
    if (statement instanceof Stmt.Let let) {
      compute(withAssumptions(let));
      return;
    }
    if (statement instanceof Stmt.If branch) {
      Value condition = assumption(branch.condition());
      if (condition instanceof Const && shouldRewrite("fold-branch", branch, "branches folded")) {
        spliceBranch(
            condition.equals(Const.TRUE) ? branch.then() : branch.otherwise(), branch.results());
        return;
      }
      branch(branch);
    } else {
      if (statement instanceof Stmt.Loop loop) {
        loopParameters.addAll(loop.parameters());
        propagate(loop.parameters());
      }
      emit(descend(statement));
    }
    propagate(statement.results());
  }

  private void compute(Stmt.Let let) {
    Const value = constants.fold(let);
    if (value != null && shouldRewrite("fold", let, "folded")) {
      replace(let.result(), value);
      return;
    }
    if ((let.op() == Op.EQ || let.op() == Op.NE)
        && let.operands().get(1) instanceof Const other
        && !other.type().isFloating()) {
      equalities.put(let.result(), let);
    } else if ((let.op() == Op.DIV || let.op() == Op.REM)
        && let.mayTrap()
        && let.operands().get(1) instanceof Const) {
      remark(() -> let.result() + " not folded: it divides by zero");
    }
    emit(let);
  }

  @SuppressWarnings("ReferenceEquality") // The same object is how "unchanged" is said.
  private void branch(Stmt.If branch) {
    Body then = assuming(branch.condition(), true, branch.then());
    Body otherwise = assuming(branch.condition(), false, branch.otherwise());
    emit(
        then == branch.then() && otherwise == branch.otherwise()
            ? branch
            : branch.withBodies(List.of(then, otherwise)));
    boolean thenGoesOn = then.exit() instanceof Exit.Yield;
    if (thenGoesOn != otherwise.exit() instanceof Exit.Yield) {
      assume(branch.condition(), thenGoesOn);
    }
  }

  private Body assuming(Value condition, boolean holds, Body body) {
    return assumed.within(
        () -> {
          assume(condition, holds);
          return super.rewrite(body);
        });
  }

  private void assume(Value condition, boolean holds) {
    assumed.putIfAbsent(condition, Const.of(holds));
    Stmt.Let test = equalities.get(condition);
    // Folding a counter's step on one path would hide that it is a counter.
    if (test != null
        && holds == (test.op() == Op.EQ)
        && !loopParameters.contains(test.operands().get(0))) {
      assumed.putIfAbsent(test.operands().get(0), (Const) test.operands().get(1));
    }
  }

  private Value assumption(Value value) {
    Const known = value instanceof Var ? assumed.get(value) : null;
    return known == null ? value : known;
  }

  private Stmt.Let withAssumptions(Stmt.Let let) {
    for (int i = 0; i < let.operands().size() && !assumed.isEmpty(); i++) {
      if (!assumption(let.operands().get(i)).equals(let.operands().get(i))) {
        return shouldRewrite("use-condition", let)
            ? new Stmt.Let(
                let.result(), let.op(), let.operands().stream().map(this::assumption).toList())
            : let;
      }
    }
    return let;
  }

  private void propagate(List<Var> variables) {
    for (Var variable : variables) {
      Const value = constants.of(variable);
      if (value != null) {
        forward("propagate", variable, value, "propagated");
      }
    }
  }
}
