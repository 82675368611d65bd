package dev.flipbook.targets.internal.c;

import static java.util.Objects.requireNonNull;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Const;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.TableRef;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes one function: its control flow, and the checks that give Java's traps. */
final class FunctionWriter {
  private final CWriter file;
  private final Dialect dialect;
  private final JavaArithmetic arithmetic;
  private final Identifiers identifiers;
  private final Func function;
  private final Map<Var, String> names = new HashMap<>();
  private final Map<Value, Integer> uses = new HashMap<>();
  private final Set<Var> stepsInHeads = new HashSet<>();
  private final Deque<Region> regions = new ArrayDeque<>();
  private final StringBuilder text = new StringBuilder();
  private int depth;

  /** An enclosing block or loop. */
  private static final class Region {
    final String label;
    final List<Var> results;
    final Stmt.@Nullable Loop loop;
    final @Nullable LoopHead head;
    @Nullable String end;
    @Nullable String next;

    Region(String label, List<Var> results, Stmt.@Nullable Loop loop, @Nullable LoopHead head) {
      this.label = label;
      this.results = results;
      this.loop = loop;
      this.head = head;
    }
  }

  FunctionWriter(
      CWriter file,
      Dialect dialect,
      JavaArithmetic arithmetic,
      Identifiers identifiers,
      Func function) {
    this.file = file;
    this.dialect = dialect;
    this.arithmetic = arithmetic;
    this.identifiers = identifiers;
    this.function = function;
    Consumer<List<Value>> count = all -> all.forEach(value -> uses.merge(value, 1, Integer::sum));
    function
        .body()
        .walk(statement -> count.accept(statement.operands()), exit -> count.accept(exit.values()));
  }

  String signature() {
    List<String> parameters = new ArrayList<>();
    function.parameters().forEach(parameter -> parameters.add(declaration(parameter)));
    parameters.addAll(dialect.hiddenParameters());
    return resultType()
        + " "
        + file.functionName(function.name())
        + (parameters.isEmpty() ? "(void)" : "(" + String.join(", ", parameters) + ")");
  }

  String definition() {
    line(signature() + " {");
    dialect.startOfFunction(function).forEach(this::line);
    function.parameters().stream().filter(each -> each.type().isArray()).forEach(this::pragmas);
    body(function.body(), List.of(), true);
    line("}");
    return text.toString();
  }

  private void pragmas(Var array) {
    dialect.pragmas(array, value(array)).forEach(pragma -> text.append(pragma).append('\n'));
  }

  private String resultType() {
    if (function.results().isEmpty()) {
      return "void";
    }
    Type type = function.results().get(0);
    return type.isArray() ? dialect.arrayType(type) : CWriter.type(type);
  }

  private void body(Body body, List<Var> yielded, boolean outermost) {
    depth++;
    List<Stmt> statements = body.statements();
    for (int i = 0; i < statements.size(); i++) {
      if (statements.get(i) instanceof Stmt.Let test
          && i + 1 < statements.size()
          && statements.get(i + 1) instanceof Stmt.If branch
          && LoopHead.isOnlyCondition(test, branch, uses)) {
        branch(branch, expression(test));
        i++;
      } else {
        statement(statements.get(i));
      }
    }
    exit(body.exit(), yielded, outermost);
    depth--;
  }

  private void statement(Stmt statement) {
    if (statement instanceof Stmt.Let let) {
      let(let);
    } else if (statement instanceof Stmt.Store store) {
      String array = value(store.array());
      checkIndex(array, store.index());
      if (file.hasTableOf(store.array().type())) {
        check(() -> array + ".is_table", "StoreIntoTable");
      }
      line(dialect.element(array, value(store.index())) + " = " + value(store.value()) + ";");
    } else if (statement instanceof Stmt.Call call) {
      List<String> arguments = new ArrayList<>(values(call.operands()));
      arguments.addAll(dialect.hiddenArguments());
      line(
          (call.results().isEmpty() ? "" : declaration(call.results().get(0)) + " = ")
              + file.functionName(call.callee())
              + ("(" + String.join(", ", arguments) + ");"));
      line(dialect.propagateTrap(leave()));
    } else if (statement instanceof Stmt.If branch) {
      branch(branch, value(branch.condition()));
    } else if (statement instanceof Stmt.Block block) {
      declare(block.results());
      Region region = new Region(block.label(), block.results(), null, null);
      line("{");
      inside(region, block.body());
      line("}");
      label(region.end);
    } else {
      loop((Stmt.Loop) statement);
    }
  }

  private void let(Stmt.Let let) {
    if (stepsInHeads.contains(let.result())) {
      return;
    }
    String first = value(let.operands().get(0));
    if (let.op() == Op.NEW) {
      if (let.mayTrap()) {
        check(() -> first + " < 0", "NegativeArraySizeException");
      }
      line(dialect.newArray(let.result(), value(let.result()), first));
      pragmas(let.result());
      line(dialect.propagateTrap(leave()));
      return;
    } else if (let.op() == Op.LOAD) {
      checkIndex(first, let.operands().get(1));
    } else if (let.mayTrap()) {
      check(() -> value(let.operands().get(1)) + " == 0", "ArithmeticException");
    }
    line(declaration(let.result()) + " = " + expression(let) + ";");
  }

  private String expression(Stmt.Let let) {
    List<String> operands = values(let.operands());
    Type type = let.operands().get(0).type();
    if (!type.isArray()) {
      return arithmetic.apply(let.op(), type, let.result().type(), operands);
    }
    return switch (let.op()) {
      case LOAD -> dialect.element(operands.get(0), operands.get(1));
      case LENGTH -> operands.get(0) + ".length";
      default ->
          operands.get(0)
              + (let.op() == Op.EQ ? ".data == " : ".data != ")
              + operands.get(1)
              + ".data";
    };
  }

  private void checkIndex(String array, Value index) {
    check(
        () -> "(uint32_t) " + value(index) + " >= (uint32_t) " + array + ".length",
        "ArrayIndexOutOfBoundsException");
  }

  private void check(Supplier<String> fault, String exception) {
    if (dialect.checks()) {
      line("if (" + fault.get() + ") { " + dialect.trap(exception, leave()) + " }");
    }
  }

  private String leave() {
    if (function.results().isEmpty()) {
      return "return;";
    }
    Type type = function.results().get(0);
    return "return " + (type.isArray() ? dialect.noArray(type) : "0") + ";";
  }

  private void branch(Stmt.If branch, String condition) {
    declare(branch.results());
    line("if (" + condition + ") {");
    body(branch.then(), branch.results(), false);
    if (!branch.otherwise().equals(Body.EMPTY)) {
      line("} else {");
      body(branch.otherwise(), branch.results(), false);
    }
    line("}");
  }

  private void loop(Stmt.Loop loop) {
    LoopHead head = LoopHead.of(loop, uses);
    Stmt.Let step = head == null ? null : head.step();
    declare(loop.results());
    String start = "";
    for (int i = 0; i < loop.parameters().size(); i++) {
      Var parameter = loop.parameters().get(i);
      String definition = declaration(parameter) + " = " + value(loop.operands().get(i));
      if (head != null
          && parameter.equals(head.counter())
          && !head.leave().values().contains(parameter)) {
        start = definition;
      } else {
        line(definition + ";");
      }
    }
    String test = head == null ? "" : " " + negation(head.test());
    String advance = "";
    if (step != null) {
      stepsInHeads.add(step.result());
      advance = " " + value(step.operands().get(0)) + " = " + expression(step);
    }
    line(identifiers.fresh(loop.label()) + ": for (" + start + ";" + test + ";" + advance + ") {");
    dialect.startOfRound(function, loop, leave()).forEach(each -> text.append(each).append('\n'));
    Region region = new Region(loop.label(), loop.results(), loop, head);
    List<Stmt> statements = loop.body().statements();
    line(dialect.mayBeCpp() ? "{" : "");
    inside(
        region,
        new Body(statements.subList(head == null ? 0 : 2, statements.size()), loop.body().exit()));
    line(dialect.mayBeCpp() ? "}" : "");
    label(region.next);
    line("}");
    if (head != null) {
      assign(loop.results(), head.leave().values());
    }
    label(region.end);
  }

  private String negation(Stmt.Let test) {
    if (test.op() == Op.NOT) {
      return value(test.operands().get(0));
    }
    return test.operands().get(0).type().isFloating()
        ? "!(" + expression(test) + ")"
        : expression(
            new Stmt.Let(test.result(), test.op().opposite().orElseThrow(), test.operands()));
  }

  private void inside(Region region, Body body) {
    regions.push(region);
    body(body, List.of(), true);
    regions.pop();
  }

  /** Writes an exit. If {@code outermost}, it ends the body of the innermost region or function. */
  private void exit(Exit exit, List<Var> yielded, boolean outermost) {
    if (exit instanceof Exit.Yield) {
      assign(yielded, exit.values());
    } else if (exit instanceof Exit.Break leave) {
      Region region = region(leave.label());
      assign(region.results, leave.values());
      // After a loop with a head come the assignments of the head's own exit.
      if (isInnermostLoop(region) && (region.head == null || region.results.isEmpty())) {
        line("break;");
      } else if (!outermost || !region.equals(regions.peek()) || region.loop != null) {
        region.end = jump(region.end, region.label + "_end");
      }
    } else if (exit instanceof Exit.Continue next) {
      Region region = region(next.label());
      assign(requireNonNull(region.loop).parameters(), next.values());
      if (!isInnermostLoop(region)) {
        region.next = jump(region.next, region.label + "_next");
      } else if (!outermost || !region.equals(regions.peek())) {
        line("continue;");
      }
    } else if (exit instanceof Exit.Trap trap) {
      line(dialect.trap(trap.exception(), leave()));
    } else if (exit instanceof Exit.Unreachable) {
      line(dialect.trap("Unreachable", leave()));
    } else if (!exit.values().isEmpty()) {
      line("return " + value(exit.values().get(0)) + ";");
    } else if (!outermost || !regions.isEmpty()) {
      line("return;");
    }
  }

  private Region region(String label) {
    return regions.stream().filter(region -> region.label.equals(label)).findFirst().orElseThrow();
  }

  private boolean isInnermostLoop(Region region) {
    return regions.stream().filter(each -> each.loop != null).limit(1).anyMatch(region::equals);
  }

  private String jump(@Nullable String known, String wish) {
    String label = known == null ? identifiers.fresh(wish) : known;
    line("goto " + label + ";");
    return label;
  }

  private void label(@Nullable String label) {
    if (label != null) {
      line(label + ":;");
    }
  }

  /** Assigns all at once: a target that a later assignment reads is copied first. */
  private void assign(List<Var> targets, List<Value> sources) {
    List<String> assignments = new ArrayList<>();
    Set<Value> written = new HashSet<>();
    for (int i = 0; i < targets.size(); i++) {
      Var target = targets.get(i);
      Value source = sources.get(i);
      if (target.equals(source) || (source instanceof Var step && stepsInHeads.contains(step))) {
        continue;
      }
      String value = value(source);
      if (written.contains(source)) {
        String copy = identifiers.fresh(value + "_old");
        line(declaration((Var) source, copy) + " = " + value + ";");
        value = copy;
      }
      assignments.add(value(target) + " = " + value + ";");
      written.add(target);
    }
    assignments.forEach(this::line);
  }

  private void declare(List<Var> variables) {
    variables.forEach(variable -> line(declaration(variable) + ";"));
  }

  private String declaration(Var variable) {
    return declaration(variable, value(variable));
  }

  private String declaration(Var variable, String name) {
    return variable.type().isArray()
        ? dialect.declareArray(variable, name)
        : CWriter.type(variable.type()) + " " + name;
  }

  private List<String> values(List<Value> values) {
    return values.stream().map(this::value).toList();
  }

  private String value(Value value) {
    if (value instanceof Var variable) {
      return names.computeIfAbsent(variable, unused -> identifiers.fresh(variable.name()));
    } else if (value instanceof TableRef table) {
      return file.tableName(table.name());
    }
    return arithmetic.constant((Const) value);
  }

  private void line(String line) {
    if (!line.isEmpty()) {
      text.append("  ".repeat(depth)).append(line).append('\n');
    }
  }
}
