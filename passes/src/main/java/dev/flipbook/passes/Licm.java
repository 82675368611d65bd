package dev.flipbook.passes;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves an operation out of every loop in which its operands don't change. It moves nothing that
 * may trap, and nothing from a branch that is on its way out of the loop.
 *
 * <pre>
 * loop ^l(...) {                    %k: int = mul %a, %b
 *   %k: int = mul %a, %b     =>     loop ^l(...) {
 * </pre>
 */
final class Licm extends FunctionPass {
  static final Pass<Func> PASS =
      of(
          PassInfo.of("licm")
              .withOptLevel(2)
              .withDescription(
                  "Moves operations that can't trap out of the loops in which they don't change."),
          Licm::new);

  /** How many loops are around each value's definition; none if it is not here. */
  private final Map<Value, Integer> levels = new HashMap<>();

  /** For each open loop, what goes just before it. */
  private final List<List<Stmt>> hoisted = new ArrayList<>();

  /** The level that nothing here may go below. */
  private int floor;

  private Licm(Func function, Scope scope) {
    super(function, scope);
  }

  @Override
  protected void visit(Stmt statement) {
    if (statement instanceof Stmt.Let let && hoist(let)) {
      return;
    }
    if (statement instanceof Stmt.Loop loop) {
      hoisted.add(new ArrayList<>());
      define(loop.parameters(), hoisted.size());
      Stmt rest = descend(loop);
      hoisted.remove(hoisted.size() - 1).forEach(this::emit);
      emit(rest);
    } else if (statement instanceof Stmt.If branch && !goesOn(branch.then())) {
      int outer = floor;
      floor = hoisted.size();
      super.visit(statement);
      floor = outer;
    } else {
      super.visit(statement);
    }
    define(statement.results(), hoisted.size());
  }

  private static boolean goesOn(Body branch) {
    return branch.exit() instanceof Exit.Yield || branch.exit() instanceof Exit.Continue;
  }

  private boolean hoist(Stmt.Let let) {
    int level = floor;
    for (Value operand : let.operands()) {
      level = Math.max(level, levels.getOrDefault(operand, 0));
    }
    if (level == hoisted.size()) {
      return false;
    } else if (!let.isPure()) {
      remark(
          () ->
              let.result()
                  + " not hoisted: "
                  + (let.op() == Op.NEW ? "each round needs its own array" : "it may trap"));
      return false;
    } else if (!shouldRewrite("hoist", let, "hoisted")) {
      return false;
    }
    hoisted.get(level).add(let);
    define(let.results(), level);
    return true;
  }

  private void define(List<Var> variables, int level) {
    if (level > 0) {
      variables.forEach(variable -> levels.put(variable, level));
    }
  }
}
