package dev.flipbook.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a function, statement by statement in the order of the text. Whatever is left alone
 * stays the very same object. An instance rewrites one function.
 *
 * <pre>{@code
 * new Rewriter(function) {
 *   protected void visit(Stmt statement) {
 *     if (statement instanceof Stmt.Let let
 *         && let.op() == Op.ADD
 *         && let.operands().get(1).equals(Const.of(0))) {
 *       replace(let.result(), let.operands().get(0));
 *     } else {
 *       super.visit(statement);
 *     }
 *   }
 * }.run();
 * }</pre>
 */
@SuppressWarnings("ReferenceEquality") // The same object is how "unchanged" is said.
public abstract class Rewriter {
  private final Func function;
  private final Map<Var, Value> replacements = new HashMap<>();
  private List<Stmt> output = new ArrayList<>();
  private @Nullable Exit ending;
  private @Nullable Names names;
  private int depth;

  /** Prepares to rewrite this function. */
  protected Rewriter(Func function) {
    this.function = function;
  }

  /** Returns the rewritten function. */
  public final Func run() {
    return function.withBody(rewrite(function.body()));
  }

  /**
   * Handles a statement, whose operands have been replaced and whose bodies have not been visited.
   * By default it is kept, with its bodies rewritten.
   */
  protected void visit(Stmt statement) {
    emit(descend(statement));
  }

  /** Returns the exit to use for this one, whose values have been replaced. It may emit. */
  protected Exit visit(Exit exit) {
    return exit;
  }

  /** Rewrites a body. Override it, and call this, to know when a scope opens and closes. */
  protected Body rewrite(Body body) {
    List<Stmt> outerOutput = output;
    Exit outerEnding = ending;
    output = new ArrayList<>(body.statements().size());
    ending = null;
    depth++;
    Exit exit = splice(body);
    depth--;
    Body result =
        exit == body.exit() && same(output, body.statements()) ? body : new Body(output, exit);
    output = outerOutput;
    ending = outerEnding;
    return result;
  }

  /**
   * Visits a body's statements as if they stood here, and returns its exit. The caller deals with
   * that: it {@linkplain #replace replaces} results with its values, or {@linkplain #end ends}.
   */
  protected final Exit splice(Body body) {
    List<Stmt> statements = body.statements();
    for (int i = 0; i < statements.size() && ending == null; i++) {
      Stmt statement = statements.get(i);
      List<Value> operands = statement.operands();
      List<Value> replaced = resolve(operands);
      visit(replaced == operands ? statement : statement.withOperands(replaced));
    }
    if (ending != null) {
      return ending;
    }
    List<Value> values = body.exit().values();
    List<Value> replaced = resolve(values);
    return visit(replaced == values ? body.exit() : body.exit().withValues(replaced));
  }

  /** Returns the statement with its bodies rewritten. */
  protected final Stmt descend(Stmt statement) {
    List<Body> bodies = statement.bodies();
    if (bodies.isEmpty()) {
      return statement;
    }
    List<Body> rewritten = new ArrayList<>(2);
    for (Body body : bodies) {
      rewritten.add(rewrite(body));
    }
    return same(rewritten, bodies) ? statement : statement.withBodies(rewritten);
  }

  /** Appends a statement, as it is, to the body that is being built. */
  protected final void emit(Stmt statement) {
    output.add(statement);
  }

  /** Ends the body that is being built here, dropping the rest of it. */
  protected final void end(Exit exit) {
    ending = exit;
  }

  /** Makes every later use of a variable use this value instead. */
  protected final void replace(Var variable, Value value) {
    replacements.put(variable, value);
  }

  /** Returns what stands for a value now. */
  protected final Value resolve(Value value) {
    return value instanceof Var variable ? replacements.getOrDefault(variable, value) : value;
  }

  /**
   * Returns how many bodies are open, the function's own included. See {@link Func#MAX_NESTING}.
   */
  protected final int depth() {
    return depth;
  }

  /** Returns the source of names that the function does not use. */
  protected final Names names() {
    if (names == null) {
      names = new Names(function);
    }
    return names;
  }

  private List<Value> resolve(List<Value> values) {
    List<Value> result = values;
    for (int i = 0; i < values.size() && !replacements.isEmpty(); i++) {
      Value replaced = resolve(values.get(i));
      if (replaced != values.get(i)) {
        result = result == values ? new ArrayList<>(values) : result;
        result.set(i, replaced);
      }
    }
    return result;
  }

  private static boolean same(List<?> first, List<?> second) {
    boolean same = first.size() == second.size();
    for (int i = 0; same && i < first.size(); i++) {
      same = first.get(i) == second.get(i);
    }
    return same;
  }
}
