package dev.flipbook.frontend;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.NameExpr;
import dev.flipbook.ir.Body;
import dev.flipbook.ir.Const;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Names;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.SourceLocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a function's statements in SSA form. It knows each local variable's current value, and
 * makes results and parameters wherever paths with different values meet.
 */
final class Builder {
  private final Names valueNames = new Names();
  private final Names labelNames = new Names();
  private final List<Local> locals = new ArrayList<>();
  private final Map<String, Local> localsByName = new HashMap<>();
  private Path path = new Path(new ArrayList<>());
  private int depth = 1;

  /** What each statement and exit was compiled from. */
  private final IdentityHashMap<Object, Node> sources = new IdentityHashMap<>();

  private @Nullable Node compiling;

  /** Whether to compute whatever is known, as a field's initializer must. */
  private final boolean folding;

  /** A local variable. It has a constant if Java counts it as one. */
  record Local(String name, Type type, int slot, @Nullable Const constant) {}

  /** A body that is being built. */
  static final class Path {
    final List<Stmt> statements = new ArrayList<>();

    /** By slot; null while a variable is not assigned. */
    private final List<@Nullable Value> values;

    /** Null while control can go on. */
    @Nullable Exit exit;

    /** What a branch of an expression gives. */
    private @Nullable Operand result;

    private Path(List<@Nullable Value> values) {
      this.values = values;
    }

    void give(Operand operand) {
      result = operand;
    }

    Operand result() {
      return requireNonNull(result);
    }

    Body body() {
      return new Body(statements, requireNonNull(exit));
    }
  }

  Builder(boolean folding) {
    this.folding = folding;
  }

  /**
   * Returns a builder with the same variables, for code that is compiled only to learn its type.
   */
  Builder scratch() {
    Builder scratch = new Builder(false);
    scratch.locals.addAll(locals);
    scratch.localsByName.putAll(localsByName);
    scratch.path.values.addAll(path.values);
    return scratch;
  }

  Path path() {
    return path;
  }

  boolean isReachable() {
    return path.exit == null;
  }

  void emit(Stmt statement) {
    path.statements.add(statement);
    note(statement);
  }

  void end(Exit exit) {
    path.exit = exit;
    note(exit);
  }

  /** Says what is compiled from here on, and returns what was before. */
  @Nullable Node compile(@Nullable Node node) {
    Node outer = compiling;
    compiling = node;
    return outer;
  }

  private void note(Object made) {
    if (compiling != null) {
      sources.put(made, compiling);
    }
  }

  /** Returns the places in a file of all that has been built. */
  Map<Object, SourceLocation> locations(String file) {
    IdentityHashMap<Object, SourceLocation> locations = new IdentityHashMap<>();
    sources.forEach(
        (made, node) ->
            node.getBegin()
                .ifPresent(at -> locations.put(made, SourceLocation.of(file, at.line, at.column))));
    return locations;
  }

  Var variable(String hint, Type type) {
    return new Var(valueNames.fresh(hint), type);
  }

  String label(String hint) {
    return labelNames.fresh(hint);
  }

  /** Computes an operation. An empty hint names the result after the operation. */
  Value let(String hint, Op op, Type type, Value... operands) {
    Const known = folding || op == Op.CAST ? op.fold(type, List.of(operands)).orElse(null) : null;
    if (known != null) {
      return known;
    }
    Var result = variable(hint.isEmpty() ? op.toString() : hint, type);
    emit(new Stmt.Let(result, op, operands));
    return result;
  }

  Local declare(String name, Type type, @Nullable Const constant, Node at) {
    Local local = new Local(name, type, locals.size(), constant);
    // Any number of variables may be unnamed, and so may the indexes of their loops.
    if (localsByName.put(name, local) != null && !name.matches("_(\\.index)?")) {
      throw new Unsupported(at, "the variable " + name + " is defined twice");
    }
    locals.add(local);
    return local;
  }

  @Nullable Local local(String name) {
    return localsByName.get(name);
  }

  /** Returns a mark for {@link #closeScope}. */
  int openScope() {
    return locals.size();
  }

  void closeScope(int mark) {
    while (locals.size() > mark) {
      localsByName.remove(locals.remove(locals.size() - 1).name);
    }
    path.values.subList(Math.min(mark, path.values.size()), path.values.size()).clear();
  }

  /** Runs code that stands outside the scopes opened since the mark, and that ends the path. */
  void outside(int mark, Runnable code) {
    List<Local> hidden = List.copyOf(locals.subList(mark, locals.size()));
    closeScope(mark);
    code.run();
    locals.addAll(hidden);
    hidden.forEach(local -> localsByName.put(local.name, local));
  }

  @Nullable Value get(Local local) {
    return local.slot < path.values.size() ? path.values.get(local.slot) : null;
  }

  void set(Local local, @Nullable Value value) {
    while (path.values.size() <= local.slot) {
      path.values.add(null);
    }
    path.values.set(local.slot, value);
  }

  /** Returns the values to pass on. Valid Java never reads one that stands for "not assigned". */
  List<Value> values(List<Local> variables) {
    List<Value> values = new ArrayList<>();
    for (Local local : variables) {
      Value value = get(local);
      values.add(
          value != null
              ? value
              : local.type.isArray()
                  ? let("unset", Op.NEW, local.type, Const.of(0))
                  : new Const(local.type, 0));
    }
    return values;
  }

  /** Gives each variable a new value, for a statement to define. */
  List<Var> redefine(List<Local> variables) {
    List<Var> values = new ArrayList<>();
    for (Local local : variables) {
      values.add(variable(local.name, local.type));
      set(local, values.get(values.size() - 1));
    }
    return values;
  }

  /** Builds a nested body, starting from the variables' values here. */
  Path nested(Node at, Runnable code) {
    if (++depth > Func.MAX_NESTING) {
      throw new Unsupported(at, "it nests deeper than the limit of " + Func.MAX_NESTING);
    }
    Path inner = new Path(new ArrayList<>(path.values));
    on(inner, code);
    depth--;
    return inner;
  }

  /** Adds to a nested body. */
  void on(Path inner, Runnable code) {
    Path outer = path;
    path = inner;
    code.run();
    path = outer;
  }

  /** Goes on as if a nested body's code had stood here. */
  void absorb(Path inner) {
    path.statements.addAll(inner.statements);
    path.values.clear();
    path.values.addAll(inner.values);
    path.exit = inner.exit;
  }

  /**
   * Emits an {@code if}, with a result for each variable on which its branches differ.
   *
   * @param results the variable that takes the branches' own results, if they have any
   */
  void branch(Value condition, Path then, Path otherwise, List<Var> results) {
    List<Path> open = Stream.of(then, otherwise).filter(side -> side.exit == null).toList();
    List<Local> changed = new ArrayList<>();
    for (Local local : locals) {
      Value here = get(local);
      for (Path side : open) {
        if (local.slot < side.values.size() && !Objects.equals(side.values.get(local.slot), here)) {
          changed.add(local);
          break;
        }
      }
    }
    for (Path side : open) {
      on(
          side,
          () -> {
            List<Value> values = values(changed);
            if (!results.isEmpty()) {
              values.add(0, side.result().value());
            }
            end(new Exit.Yield(values));
          });
    }
    List<Var> all = new ArrayList<>(results);
    all.addAll(redefine(changed));
    emit(new Stmt.If(all, condition, then.body(), otherwise.body()));
    if (open.isEmpty()) {
      end(new Exit.Unreachable());
    }
  }

  /** Returns the variables in scope that some code assigns, in the order of their declarations. */
  List<Local> assignedIn(List<? extends Node> code) {
    Set<Local> assigned = new TreeSet<>(Comparator.comparingInt(Local::slot));
    for (Node root : code) {
      root.walk(
          NameExpr.class,
          name -> {
            Local local = local(name.getNameAsString());
            if (local != null && Syntax.isAssigned(name)) {
              assigned.add(local);
            }
          });
    }
    return new ArrayList<>(assigned);
  }
}
