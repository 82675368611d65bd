package dev.flipbook.ir.internal;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes larger modules that resemble a given one, to see how passes scale. Not meant to be run. */
public final class Growth {
  private Growth() {}

  /** Returns a module with this many copies of every function, each calling its own copies. */
  public static IrModule moreFunctions(IrModule module, int copies) {
    List<Func> functions = new ArrayList<>();
    for (int copy = 0; copy < copies; copy++) {
      String suffix = "$" + copy;
      for (Func function : module.functions()) {
        functions.add(
            new Func(
                function.name() + suffix,
                function.parameters(),
                function.results(),
                function.attributes(),
                new Renaming("", suffix).body(function.body())));
      }
    }
    return module.withFunctions(functions);
  }

  /**
   * Returns a module in which every function repeats its body this many times. Each repeat gets its
   * arguments from a call that no pass can see through, so that none is redundant or dead.
   */
  public static IrModule longerFunctions(IrModule module, int copies) {
    List<Func> functions = new ArrayList<>();
    for (Func function : module.functions()) {
      List<Stmt> statements = new ArrayList<>();
      for (int copy = 1; copy < copies; copy++) {
        Renaming renaming = new Renaming("$" + copy, "");
        function
            .parameters()
            .forEach(parameter -> statements.add(unknown(renaming.variable(parameter))));
        Body body = renaming.body(function.body());
        Var stop = new Var("$stop" + copy, Type.BOOLEAN);
        statements.addAll(body.statements());
        statements.add(unknown(stop));
        statements.add(new Stmt.If(List.of(), stop, new Body(List.of(), body.exit()), Body.EMPTY));
      }
      statements.addAll(function.body().statements());
      functions.add(function.withBody(new Body(statements, function.body().exit())));
    }
    for (Type type : Type.values()) {
      Var result = new Var("r", type);
      Stmt.Call call = unknown(result);
      functions.add(
          new Func(
              call.callee(),
              List.of(),
              List.of(type),
              Map.of(),
              new Body(List.of(call), new Exit.Return(List.of(result)))));
    }
    return module.withFunctions(functions);
  }

  private static Stmt.Call unknown(Var result) {
    return new Stmt.Call(List.of(result), "$unknown." + result.type().name(), List.of());
  }

  /** Adds one suffix to values and labels, and another to callees. */
  private record Renaming(String local, String callee) {
    Body body(Body body) {
      List<Value> values = values(body.exit().values());
      Exit exit =
          body.exit() instanceof Exit.Break jump
              ? new Exit.Break(jump.label() + local, values)
              : body.exit() instanceof Exit.Continue jump
                  ? new Exit.Continue(jump.label() + local, values)
                  : body.exit().withValues(values);
      return new Body(body.statements().stream().map(this::statement).toList(), exit);
    }

    Var variable(Var variable) {
      return new Var(variable.name() + local, variable.type());
    }

    private Stmt statement(Stmt statement) {
      List<Var> results = statement.results().stream().map(this::variable).toList();
      List<Value> operands = values(statement.operands());
      if (statement instanceof Stmt.Let let) {
        return new Stmt.Let(results.get(0), let.op(), operands);
      } else if (statement instanceof Stmt.Call call) {
        return new Stmt.Call(results, call.callee() + callee, operands);
      } else if (statement instanceof Stmt.If branch) {
        return new Stmt.If(results, operands.get(0), body(branch.then()), body(branch.otherwise()));
      } else if (statement instanceof Stmt.Block block) {
        return new Stmt.Block(results, block.label() + local, body(block.body()));
      } else if (statement instanceof Stmt.Loop loop) {
        return new Stmt.Loop(
            results,
            loop.label() + local,
            loop.parameters().stream().map(this::variable).toList(),
            operands,
            loop.attributes(),
            body(loop.body()));
      }
      return statement.withOperands(operands);
    }

    private List<Value> values(List<Value> values) {
      return values.stream()
          .map(value -> value instanceof Var variable ? variable(variable) : value)
          .toList();
    }
  }
}
