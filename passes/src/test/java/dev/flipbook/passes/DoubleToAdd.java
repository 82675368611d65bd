package dev.flipbook.passes;

import dev.flipbook.ir.Const;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Rewriter;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Value;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;

final class DoubleToAdd extends Rewriter {
  static final Pass<IrModule> PASS =
      Pass.withScope(
          PassInfo.of("double-to-add"),
          (module, scope) ->
              module.withFunctions(scope.map(module.functions(), f -> new DoubleToAdd(f).run())));

  private DoubleToAdd(Func function) {
    super(function);
  }

  @Override
  protected void visit(Stmt statement) {
    if (statement instanceof Stmt.Let let
        && let.op() == Op.MUL
        && let.operands().get(1).equals(Const.of(2))) {
      Value x = let.operands().get(0);
      emit(new Stmt.Let(let.result(), Op.ADD, x, x));
    } else {
      super.visit(statement);
    }
  }
}
