package dev.flipbook.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks scopes, types and labels. Scope is dominance, so one walk does it.
 *
 * <p>A function remembers its own verdict, with the calls and tables that it relies on. Verifying a
 * module then looks only at those, and at the functions that are new.
 */
final class Verifier {
  static final String TOO_DEEP = "bodies nest deeper than the limit of " + Func.MAX_NESTING;

  private final Func function;
  private final Set<String> defined = new HashSet<>();
  private final Set<Var> visible = new HashSet<>();
  private final Set<String> labels = new HashSet<>();
  private final Map<String, Stmt> enclosing = new HashMap<>();
  private final List<Stmt.Call> calls = new ArrayList<>();
  private final Map<TableRef, Object> tables = new LinkedHashMap<>();
  private @Nullable Problem problem;

  /** What is wrong, and the statement, exit, function or table at which it shows. */
  record Problem(String owner, Object node, String message) {
    @Override
    public String toString() {
      boolean inside = node instanceof Stmt || node instanceof Exit;
      return "in @"
          + owner
          + (inside ? ", at `" + Printer.headline(node) + "`" : "")
          + ": "
          + message;
    }
  }

  record Verdict(@Nullable Problem problem, List<Stmt.Call> calls, Map<TableRef, Object> tables) {}

  private Verifier(Func function) {
    this.function = function;
  }

  static @Nullable Problem check(IrModule module) {
    for (ConstTable table : module.tables()) {
      Type element = table.type().isArray() ? table.type().element() : null;
      if (element == null
          || !Lexer.isName(table.name())
          || table.elements().stream().anyMatch(constant -> constant.type() != element)) {
        return new Problem(
            table.name(),
            table,
            "a table needs a plain name, an array type, and elements of that type");
      }
    }
    for (Func function : module.functions()) {
      Problem problem = link(module, function, function.verdict());
      if (problem != null) {
        return problem;
      }
    }
    return null;
  }

  static Verdict check(Func function) {
    Verifier verifier = new Verifier(function);
    verifier.name(function, "@", function.name());
    verifier.body(function, function.parameters(), function.body(), 1);
    return new Verdict(
        verifier.problem,
        List.copyOf(verifier.calls),
        verifier.tables.isEmpty() ? Map.of() : verifier.tables);
  }

  private static @Nullable Problem link(IrModule module, Func function, Verdict verdict) {
    if (verdict.problem != null || (verdict.calls.isEmpty() && verdict.tables.isEmpty())) {
      return verdict.problem;
    }
    for (Stmt.Call call : verdict.calls) {
      Func callee = module.function(call.callee()).orElse(null);
      if (callee == null) {
        return new Problem(function.name(), call, "there is no function @" + call.callee());
      }
      if (!types(call.operands()).equals(types(callee.parameters()))) {
        return new Problem(
            function.name(),
            call,
            mismatch("arguments", types(callee.parameters()), call.operands()));
      }
      if (!types(call.results()).equals(callee.results())) {
        return new Problem(
            function.name(), call, mismatch("results", callee.results(), call.results()));
      }
    }
    for (Map.Entry<TableRef, Object> use : verdict.tables.entrySet()) {
      TableRef ref = use.getKey();
      if (module.table(ref.name()).filter(table -> table.type() == ref.type()).isEmpty()) {
        return new Problem(
            function.name(), use.getValue(), "there is no table " + ref + " of type " + ref.type());
      }
    }
    return null;
  }

  private void body(Object owner, List<Var> parameters, Body body, int depth) {
    if (depth > Func.MAX_NESTING) {
      fail(owner, TOO_DEEP);
      return;
    }
    List<Var> scope = new ArrayList<>();
    define(owner, parameters, scope);
    for (Stmt statement : body.statements()) {
      use(statement, statement.operands());
      statement(statement, depth);
      define(statement, statement.results(), scope);
    }
    use(body.exit(), body.exit().values());
    exit(owner, body.exit());
    scope.forEach(visible::remove);
  }

  private void statement(Stmt statement, int depth) {
    if (statement instanceof Stmt.Let let) {
      if (!let.op().accepts(let.result().type(), let.operands())) {
        fail(
            let,
            let.op()
                + " can't make "
                + let.result().type()
                + " from "
                + show(types(let.operands())));
      }
    } else if (statement instanceof Stmt.Store store) {
      Type array = store.array().type();
      if (!array.isArray()) {
        fail(store, "can't store into a value of type " + array);
      } else {
        match(store, "operands", List.of(array, Type.INT, array.element()), store.operands());
      }
    } else if (statement instanceof Stmt.Call call) {
      calls.add(call);
    } else if (statement instanceof Stmt.If branch) {
      match(branch, "a condition", List.of(Type.BOOLEAN), branch.operands());
      body(branch, List.of(), branch.then(), depth + 1);
      body(branch, List.of(), branch.otherwise(), depth + 1);
    } else if (statement instanceof Stmt.Block block) {
      labelled(block, block.label(), List.of(), depth);
    } else if (statement instanceof Stmt.Loop loop) {
      match(loop, "initial values", types(loop.parameters()), loop.operands());
      labelled(loop, loop.label(), loop.parameters(), depth);
    }
  }

  private void labelled(Stmt statement, String label, List<Var> parameters, int depth) {
    name(statement, "^", label);
    if (!labels.add(label)) {
      fail(statement, "^" + label + " is defined twice");
    }
    enclosing.put(label, statement);
    body(statement, parameters, statement.bodies().get(0), depth + 1);
    enclosing.remove(label);
  }

  private void exit(Object owner, Exit exit) {
    if (exit instanceof Exit.Return) {
      match(exit, "a result", function.results(), exit.values());
    } else if (exit instanceof Exit.Yield) {
      if (owner instanceof Stmt.If branch) {
        match(exit, "each branch to yield", types(branch.results()), exit.values());
      } else {
        fail(
            exit,
            "only a branch of an if may yield or just end; this body needs a return, break, continue or trap");
      }
    } else if (exit instanceof Exit.Break jump) {
      Stmt target = enclosing.get(jump.label());
      if (target == null) {
        fail(exit, "no enclosing block or loop is labelled ^" + jump.label());
      } else {
        match(exit, "values", types(target.results()), exit.values());
      }
    } else if (exit instanceof Exit.Continue jump) {
      if (enclosing.get(jump.label()) instanceof Stmt.Loop loop) {
        match(exit, "values", types(loop.parameters()), exit.values());
      } else {
        fail(exit, "no enclosing loop is labelled ^" + jump.label());
      }
    } else if (exit instanceof Exit.Trap trap) {
      name(exit, "", trap.exception());
    }
  }

  private void define(Object node, List<Var> variables, List<Var> scope) {
    for (Var variable : variables) {
      name(node, "%", variable.name());
      if (!defined.add(variable.name())) {
        fail(node, variable + " is defined twice");
      }
      visible.add(variable);
      scope.add(variable);
    }
  }

  private void use(Object node, List<Value> values) {
    for (Value value : values) {
      if (value instanceof Var variable && !visible.contains(variable)) {
        fail(node, "no " + variable + " of type " + variable.type() + " is in scope here");
      } else if (value instanceof TableRef table) {
        tables.putIfAbsent(table, node);
      }
    }
  }

  private void name(Object node, String sigil, String name) {
    if (!Lexer.isName(name)) {
      fail(node, "'" + sigil + name + "' is not a name: use letters, digits and . _ - $");
    }
  }

  private void match(Object node, String what, List<Type> expected, List<Value> found) {
    if (!expected.equals(types(found))) {
      fail(node, mismatch(what, expected, found));
    }
  }

  private void fail(Object node, String message) {
    if (problem == null) {
      problem = new Problem(function.name(), node, message);
    }
  }

  private static String mismatch(String what, List<Type> expected, List<? extends Value> found) {
    return "expected " + what + " " + show(expected) + ", found " + show(types(found));
  }

  private static List<Type> types(List<? extends Value> values) {
    List<Type> types = new ArrayList<>(values.size());
    values.forEach(value -> types.add(value.type()));
    return types;
  }

  private static String show(List<Type> types) {
    return types.stream().map(Type::toString).collect(Collectors.joining(", ", "(", ")"));
  }
}
