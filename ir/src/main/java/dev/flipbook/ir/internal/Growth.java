package dev.flipbook.ir.internal;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Rewriter;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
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
                callingCopies(function, suffix).body()));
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
        String suffix = "$" + copy;
        Copier copier = new Copier(name -> name + suffix, exit -> exit);
        copier
            .define(function.parameters())
            .forEach(parameter -> statements.add(unknown(parameter)));
        Body body = copier.copy(function.body());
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

  private static Func callingCopies(Func function, String suffix) {
    return new Rewriter(function) {
      @Override
      protected void visit(Stmt statement) {
        super.visit(
            statement instanceof Stmt.Call call
                ? new Stmt.Call(call.results(), call.callee() + suffix, call.operands())
                : statement);
      }
    }.run();
  }
}
