package dev.flipbook.passes;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes what nothing depends on: operations, results, values carried around a loop, and whole
 * branches and loops. Stores, calls, whatever may trap, and loops that may not end all stay.
 *
 * <pre>
 * %unused: int = mul %x, %x
 * return %x                      =>      return %x
 * </pre>
 */
final class Dce extends FunctionPass {
  static final Pass<Func> PASS =
      of(
          PassInfo.of("dce")
              .withOptLevel(1)
              .withDescription(
                  "Removes operations, loop-carried values, branches and loops that nothing needs."),
          Dce::new);

  private final Liveness liveness = new Liveness(function, flow());
  private final Jumps jumps = new Jumps();
  private List<Var> yielded = List.of();

  private Dce(Func function, Scope scope) {
    super(function, scope);
  }

  @Override
  protected Body rewrite(Body body) {
    return depth() == 0 && !askBackwards(body) ? body : super.rewrite(body);
  }

  /**
   * Asks about each dead thing, and returns whether any may go. What is refused stays, and so must
   * all that it uses; that is why uses are asked about before their definitions.
   */
  private boolean askBackwards(Body body) {
    boolean any = false;
    for (int i = body.statements().size() - 1; i >= 0; i--) {
      Stmt statement = body.statements().get(i);
      if (statement instanceof Stmt.Let let && !liveness.isLive(let.result())) {
        if (shouldRewrite("remove", let)) {
          any = true;
        } else {
          liveness.keep(let.result());
        }
      } else if (!statement.bodies().isEmpty()) {
        any |= askAboutCompound(statement);
      }
    }
    return any;
  }

  private boolean askAboutCompound(Stmt statement) {
    if (!liveness.isLive(statement)) {
      if (shouldRewrite("remove", statement)) {
        return true;
      }
      liveness.keep(statement);
    }
    boolean any = askAboutCarried(statement.results());
    for (Body body : statement.bodies()) {
      any |= askBackwards(body);
    }
    return (statement instanceof Stmt.Loop loop && askAboutCarried(loop.parameters())) || any;
  }

  private boolean askAboutCarried(List<Var> variables) {
    boolean any = false;
    for (Var variable : variables) {
      if (liveness.isLive(variable)) {
        continue;
      }
      if (shouldRewrite("remove-carried", variable)) {
        any = true;
      } else {
        liveness.keep(variable);
      }
    }
    return any;
  }

  @Override
  protected void visit(Stmt statement) {
    if (statement instanceof Stmt.Let let) {
      if (liveness.isLive(let.result())) {
        emit(let);
      } else {
        count("operations removed");
      }
    } else if (statement.bodies().isEmpty()) {
      emit(statement);
    } else if (liveness.isLive(statement)) {
      emit(trim(statement));
    } else {
      count(statement instanceof Stmt.Loop ? "loops removed" : "branches removed");
    }
  }

  private Stmt trim(Stmt statement) {
    List<Var> results = live(statement.results(), statement.results());
    List<Var> parameters = List.of();
    int dead = statement.results().size() - results.size();
    if (statement instanceof Stmt.Loop loop) {

      parameters = live(loop.parameters(), loop.parameters());
      dead += loop.parameters().size() - parameters.size();
    }
    jumps.enter(statement);
    List<Var> outer = yielded;
    yielded = statement.results();
    Stmt swept = descend(statement);
    yielded = outer;
    if (dead == 0) {
      return swept;
    }
    count("carried values removed", dead);
    if (swept instanceof Stmt.Loop loop) {
      return new Stmt.Loop(
          results,
          loop.label(),
          parameters,
          live(loop.operands(), loop.parameters()),
          loop.attributes(),
          loop.body());
    } else if (swept instanceof Stmt.If branch) {
      return new Stmt.If(results, branch.condition(), branch.then(), branch.otherwise());
    }
    return new Stmt.Block(results, ((Stmt.Block) swept).label(), swept.bodies().get(0));
  }

  @Override
  protected Exit visit(Exit exit) {
    if (exit instanceof Exit.Return) {
      return exit;
    }
    List<Value> values = live(exit.values(), jumps.receivers(exit, yielded));
    return values.size() == exit.values().size() ? exit : exit.withValues(values);
  }

  /** Returns the values that go to live variables. */
  private <V> List<V> live(List<V> values, List<Var> variables) {
    List<V> kept = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      if (liveness.isLive(variables.get(i))) {
        kept.add(values.get(i));
      }
    }
    return kept;
  }
}
