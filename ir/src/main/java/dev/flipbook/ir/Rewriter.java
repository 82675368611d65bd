package dev.flipbook.ir;

import dev.flipbook.pipeline.SourceLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  /** The locations of the statements and exits that this has made. */
  private final IdentityHashMap<Object, SourceLocation> made = new IdentityHashMap<>(0);

  /** The statement or exit that is being visited, as it was before its operands were replaced. */
  private @Nullable Object current;

  /** Prepares to rewrite this function. */
  protected Rewriter(Func function) {
    this.function = function;
  }

  /** Returns the rewritten function. */
  public final Func run() {
    Body body = rewrite(function.body());
    return body == function.body() ? function : function.withBody(body, made);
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
    Object outer = current;
    List<Stmt> statements = body.statements();
    for (int i = 0; i < statements.size() && ending == null; i++) {
      Stmt statement = statements.get(i);
      List<Value> operands = statement.operands();
      List<Value> replaced = resolve(operands);
      current = statement;
      visit(replaced == operands ? statement : located(statement.withOperands(replaced)));
    }
    if (ending != null) {
      current = outer;
      return ending;
    }
    List<Value> values = body.exit().values();
    List<Value> replaced = resolve(values);
    current = body.exit();
    Exit exit = located(visit(replaced == values ? body.exit() : body.exit().withValues(replaced)));
    current = outer;
    return exit;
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
    return same(rewritten, bodies) ? statement : located(statement.withBodies(rewritten));
  }

  /** Appends a statement, as it is, to the body that is being built. */
  protected final void emit(Stmt statement) {
    output.add(located(statement));
  }

  /** Ends the body that is being built here, dropping the rest of it. */
  protected final void end(Exit exit) {
    ending = located(exit);
  }

  /**
   * Returns where in the source the statement that is being visited comes from. What is emitted for
   * it does too.
   */
  protected final Optional<SourceLocation> location() {
    return Optional.ofNullable(current == null ? null : locationOf(current));
  }

  /**
   * Returns where a statement or an exit comes from, whether the function had it or this has made
   * it.
   */
  protected final @Nullable SourceLocation locationOf(Object node) {
    SourceLocation old = function.locations().of(node);
    return old != null ? old : made.get(node);
  }

  /** Gives a new statement or exit a location of its own, such as that of what it is a copy of. */
  protected final void locate(Object node, @Nullable SourceLocation location) {
    if (location != null) {
      made.put(node, location);
    }
  }

  private <T> T located(T node) {
    if (node != current
        && current != null
        && !function.locations().isEmpty()
        && locationOf(node) == null) {
      locate(node, locationOf(current));
    }
    return node;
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
