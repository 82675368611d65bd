package dev.flipbook.targets.hls.internal.design;

import static dev.flipbook.targets.hls.internal.design.Requests.refusal;
import static java.util.Objects.requireNonNull;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Const;
import dev.flipbook.ir.ConstTable;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Names;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.TableRef;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.targets.internal.c.Pipelining;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a task into a {@link Design}. It inlines every call, unrolls the loops inside a pipelined
 * one, folds constants and lengths, and finds the one memory that each array value stands for. It
 * refuses what hardware can't be.
 */
public final class Elaboration {
  private static final int MOST_STATEMENTS = 100_000;
  private static final int MOST_UNROLLED = 4096;
  private static final int DEEPEST = Func.MAX_NESTING - 2;

  private final IrModule module;
  private final Func task;
  private final Names names = new Names();
  private final Memories memories = new Memories();
  private final Map<String, ConstTable> tables = new LinkedHashMap<>();
  private final List<Stmt.Let> locals = new ArrayList<>();
  private final Set<Func> checked = new HashSet<>();
  private final List<String> callers = new ArrayList<>();

  /** The label of the pipelined loop around the present place, whose inner loops are unrolled. */
  private @Nullable String pipelined;

  private int statements;
  private int depth;

  /** Where control arrives with values. Each array among them must always be the same one. */
  private static final class Join {
    final String label;
    @Nullable List<Value> first;
    final List<List<Value>> arrivals = new ArrayList<>();

    Join(String label) {
      this.label = label;
    }

    /** Returns the values that are left to pass at run time. */
    List<Value> arrive(List<Value> values) {
      List<Value> known = first == null ? values : first;
      first = known;
      arrivals.add(values);
      for (int i = 0; i < values.size(); i++) {
        if (values.get(i).type().isArray() && !values.get(i).equals(known.get(i))) {
          throw choice(known.get(i), values.get(i));
        }
      }
      return values.stream().filter(value -> !value.type().isArray()).toList();
    }
  }

  /** One inlined call, or the task itself. */
  private record Frame(
      Func function,
      Join returns,
      Map<Value, Value> values,
      Map<String, Join> breaks,
      Map<String, Join> continues) {
    Frame(Func function, Join returns) {
      this(function, returns, new HashMap<>(), new HashMap<>(), new HashMap<>());
    }
  }

  private Elaboration(IrModule module, Func task) {
    this.module = module;
    this.task = task;
  }

  /** Returns a task's design, or throws an {@link InputException} that says why it has none. */
  public static Design of(IrModule module, Func task) {
    return new Elaboration(module, task).design();
  }

  private Design design() {
    enter(task);
    Frame frame = new Frame(task, new Join(""));
    List<Var> ports = new ArrayList<>();
    for (Var parameter : task.parameters()) {
      Var port = define(frame, parameter);
      ports.add(port);
      if (port.type().isArray()) {
        memories.addPort(port, task, parameter);
      }
    }
    Body body = body(frame, task.body(), new Join(""));
    List<Stmt> all = new ArrayList<>();
    for (Stmt.Let local : locals) {
      if (List.of(local.result()).equals(frame.returns.first)) {
        memories.makePort(local.result());
        ports.add(local.result());
      } else {
        all.add(local);
      }
    }
    all.addAll(body.statements());
    List<Type> results = task.results().stream().filter(type -> !type.isArray()).toList();
    String pipeline = task.attributes().get(Pipelining.KEY);
    Map<String, String> attributes =
        pipeline == null || Pipelining.holdsLoop(body)
            ? Map.of()
            : Map.of(Pipelining.KEY, pipeline);
    return new Design(
        new Func(task.name(), ports, results, attributes, new Body(all, body.exit())),
        List.copyOf(tables.values()),
        memories.all());
  }

  private void enter(Func function) {
    callers.add(function.name());
    if (checked.add(function)) {
      Pipelining.target(function);
      Optional<String> problem = Requests.problem(function, true);
      if (problem.isPresent()) {
        throw refusal(problem.get());
      }
    }
  }

  private Body body(Frame frame, Body body, Join yields) {
    List<Stmt> out = new ArrayList<>();
    Exit exit = splice(frame, body, out);
    return new Body(out, exit != null ? exit : exit(frame, body.exit(), yields));
  }

  /** Adds a body's statements. Returns the exit that cuts them short, if there is one. */
  private @Nullable Exit splice(Frame frame, Body body, List<Stmt> out) {
    if (++depth > DEEPEST) {
      throw refusal("with its calls inlined it nests deeper than the limit of " + DEEPEST);
    }
    Exit exit = null;
    for (int i = 0; exit == null && i < body.statements().size(); i++) {
      countStatements(1);
      exit = statement(frame, body.statements().get(i), out);
    }
    depth--;
    return exit;
  }

  private void countStatements(int more) {
    statements += more;
    if (statements > MOST_STATEMENTS) {
      throw refusal(
          "with its calls inlined it is over the limit of " + MOST_STATEMENTS + " statements");
    }
  }

  private Exit exit(Frame frame, Exit exit, Join yields) {
    List<Value> values = resolve(frame, exit.values());
    if (exit instanceof Exit.Yield) {
      return new Exit.Yield(yields.arrive(values));
    } else if (exit instanceof Exit.Break leave) {
      Join join = requireNonNull(frame.breaks.get(leave.label()));
      return new Exit.Break(join.label, join.arrive(values));
    } else if (exit instanceof Exit.Continue next) {
      Join join = requireNonNull(frame.continues.get(next.label()));
      // In a loop that is unrolled, a round is a block, and the next one follows it.
      return join.label.equals(requireNonNull(frame.breaks.get(next.label())).label)
          ? new Exit.Continue(join.label, join.arrive(values))
          : new Exit.Break(join.label, join.arrive(values));
    } else if (exit instanceof Exit.Return) {
      List<Value> left = frame.returns.arrive(values);
      return frame.returns.label.isEmpty()
          ? new Exit.Return(left)
          : new Exit.Break(frame.returns.label, left);
    }
    return exit;
  }

  private @Nullable Exit statement(Frame frame, Stmt statement, List<Stmt> out) {
    List<Value> operands = resolve(frame, statement.operands());
    if (statement instanceof Stmt.Let let) {
      Value known =
          let.op() == Op.NEW
              ? allocate(frame.function, let, operands.get(0), out)
              : fold(let, operands);
      if (known == null) {
        out.add(new Stmt.Let(define(frame, let.result()), let.op(), operands));
      } else {
        frame.values.put(let.result(), known);
      }
      return null;
    } else if (statement instanceof Stmt.Store store) {
      if (operands.get(0) instanceof TableRef table) {
        throw refusal("it stores into the constant table " + table);
      }
      out.add(store.withOperands(operands));
      return null;
    } else if (statement instanceof Stmt.Call call) {
      return call(frame, call, operands, out);
    } else if (statement instanceof Stmt.If branch) {
      return branch(frame, branch, operands.get(0), out);
    } else if (statement instanceof Stmt.Block block) {
      Join end = new Join(names.fresh(block.label()));
      frame.breaks.put(block.label(), end);
      Body body = body(frame, block.body(), end);
      out.add(new Stmt.Block(results(frame, block.results(), end), end.label, body));
      return after(end);
    }
    return loop(frame, (Stmt.Loop) statement, operands, out);
  }

  private @Nullable Exit branch(Frame frame, Stmt.If branch, Value condition, List<Stmt> out) {
    Join end = new Join("");
    if (condition instanceof Const known) {
      Body taken = known.bits() != 0 ? branch.then() : branch.otherwise();
      Exit exit = splice(frame, taken, out);
      if (exit == null && taken.exit() instanceof Exit.Yield) {
        bind(frame, branch.results(), resolve(frame, taken.exit().values()));
        return null;
      }
      return exit != null ? exit : exit(frame, taken.exit(), end);
    }
    Body then = body(frame, branch.then(), end);
    Body otherwise = body(frame, branch.otherwise(), end);
    out.add(new Stmt.If(results(frame, branch.results(), end), condition, then, otherwise));
    return after(end);
  }

  private @Nullable Exit loop(Frame frame, Stmt.Loop loop, List<Value> operands, List<Stmt> out) {
    String wish = loop.attributes().get(Pipelining.KEY);
    boolean asks = wish != null && Pipelining.interval(frame.function, wish) > 0;
    if (pipelined != null && asks) {
      throw refusal(
          "the loop "
              + loop.label()
              + " can't be pipelined, since the pipelined loop "
              + pipelined
              + " unrolls it");
    } else if (pipelined != null) {
      return unroll(frame, loop, operands, out);
    }
    Join end = new Join(names.fresh(loop.label()));
    Join next = new Join(end.label);
    frame.breaks.put(loop.label(), end);
    frame.continues.put(loop.label(), next);
    List<Value> initial = next.arrive(operands);
    List<Var> parameters = results(frame, loop.parameters(), next);
    pipelined = asks ? loop.label() : null;
    Body body = hoistBound(body(frame, loop.body(), end), parameters, out);
    pipelined = null;
    if (wish == null && !Pipelining.holdsLoop(body)) {
      wish =
          frame
              .function
              .attributes()
              .getOrDefault(Pipelining.KEY, task.attributes().get(Pipelining.KEY));
    }
    out.add(
        new Stmt.Loop(
            results(frame, loop.results(), end),
            end.label,
            parameters,
            initial,
            wish == null ? Map.of() : Map.of(Pipelining.KEY, wish),
            body));
    return after(end);
  }

  /** Moves out of a loop what each round starts by working out again, such as its bound. */
  private static Body hoistBound(Body body, List<Var> parameters, List<Stmt> out) {
    Set<Value> changing = new HashSet<>(parameters);
    body.walk(
        statement -> {
          if (statement instanceof Stmt.Store store) {
            changing.add(store.array());
          }
        });
    List<Stmt> kept = new ArrayList<>();
    boolean inHead = true;
    for (Stmt statement : body.statements()) {
      inHead &= statement instanceof Stmt.Let;
      if (inHead && Collections.disjoint(changing, statement.operands())) {
        out.add(statement);
      } else {
        changing.addAll(statement.results());
        kept.add(statement);
      }
    }
    return new Body(kept, body.exit());
  }

  /** Writes a loop's rounds one after the other, until constants decide that it is over. */
  private @Nullable Exit unroll(Frame frame, Stmt.Loop loop, List<Value> operands, List<Stmt> out) {
    Join end = new Join(names.fresh(loop.label()));
    frame.breaks.put(loop.label(), end);
    List<Stmt> rounds = new ArrayList<>();
    bind(frame, loop.parameters(), operands);
    for (int round = 0; round <= MOST_UNROLLED; round++) {
      Join next = new Join(names.fresh(loop.label() + ".round"));
      frame.continues.put(loop.label(), next);
      Body body = body(frame, loop.body(), end);
      if (next.first == null) {
        rounds.addAll(body.statements());
        join(frame, loop.results(), end, new Body(rounds, body.exit()), out);
        return after(end);
      }
      join(frame, loop.parameters(), next, body, rounds);
    }
    throw refusal(
        "to pipeline the loop %s, the loop %s inside it must be unrolled, which takes constant bounds and at most %s rounds"
            .formatted(pipelined, loop.label(), MOST_UNROLLED));
  }

  /** Adds a body that is left through a join: as a block, unless only its end arrives there. */
  private void join(Frame frame, List<Var> variables, Join join, Body body, List<Stmt> out) {
    if (join.arrivals.size() == 1
        && body.exit() instanceof Exit.Break to
        && to.label().equals(join.label)) {
      out.addAll(body.statements());
      bind(frame, variables, join.arrivals.get(0));
      return;
    }
    out.add(new Stmt.Block(results(frame, variables, join), join.label, body));
    for (int i = 0; join.first != null && i < variables.size(); i++) {
      int slot = i;
      if (join.first.get(i) instanceof Const same
          && join.arrivals.stream().allMatch(values -> values.get(slot).equals(same))) {
        frame.values.put(variables.get(i), same);
      }
    }
  }

  private @Nullable Exit call(Frame caller, Stmt.Call call, List<Value> operands, List<Stmt> out) {
    if (callers.contains(call.callee())) {
      throw refusal(
          "it is recursive: "
              + String.join(" -> ", callers.subList(callers.indexOf(call.callee()), callers.size()))
              + (" -> " + call.callee()));
    }
    Func callee = module.function(call.callee()).orElseThrow();
    Join end = new Join(names.fresh(callee.name()));
    Frame frame = new Frame(callee, end);
    bind(frame, callee.parameters(), operands);
    enter(callee);
    for (int i = 0; i < operands.size(); i++) {
      memories.partition(operands.get(i), callee, callee.parameters().get(i));
    }
    Body body = body(frame, callee.body(), end);
    callers.remove(callers.size() - 1);
    join(caller, call.results(), end, body, out);
    return after(end);
  }

  private static @Nullable Exit after(Join end) {
    return end.first == null ? new Exit.Unreachable() : null;
  }

  private Value allocate(Func function, Stmt.Let let, Value length, List<Stmt> out) {
    if (!(length instanceof Const size) || size.bits() < 0) {
      throw refusal(
          "the array %s in @%s has no known size; its length must be a constant, 0 or more"
              .formatted(let.result().name(), function.name()));
    }
    int count = (int) size.bits();
    Var array = fresh(let.result().name(), let.result().type());
    Const zero = new Const(array.type().element(), 0);
    locals.add(new Stmt.Let(array, Op.NEW, size));
    memories.addLocal(array, count, function, let.result());
    if (pipelined != null || memories.of(array).isRegisters()) {
      countStatements(count);
      IntStream.range(0, count).forEach(i -> out.add(new Stmt.Store(array, Const.of(i), zero)));
      return array;
    }
    String label = names.fresh("clear." + array.name());
    Var index = fresh("index", Type.INT);
    Var next = fresh("index", Type.INT);
    Var done = fresh("done", Type.BOOLEAN);
    Body leave = new Body(List.of(), new Exit.Break(label, List.of()));
    List<Stmt> round =
        List.of(
            new Stmt.Let(done, Op.GE, index, size),
            new Stmt.If(List.of(), done, leave, Body.EMPTY),
            new Stmt.Store(array, index, zero),
            new Stmt.Let(next, Op.ADD, index, Const.of(1)));
    Body body = new Body(round, new Exit.Continue(label, List.of(next)));
    out.add(new Stmt.Loop(List.of(), label, List.of(index), List.of(Const.of(0)), Map.of(), body));
    return array;
  }

  private @Nullable Value fold(Stmt.Let let, List<Value> operands) {
    Value a = operands.get(0);
    Value b = operands.get(operands.size() - 1);
    Op op = let.op();
    if (op == Op.SELECT && a instanceof Const known) {
      return operands.get(known.bits() != 0 ? 1 : 2);
    } else if (op == Op.SELECT && b.type().isArray()) {
      if (!operands.get(1).equals(b)) {
        throw choice(operands.get(1), b);
      }
      return b;
    } else if (op == Op.LENGTH) {
      return Const.of(memories.of(a).length());
    } else if (op == Op.LOAD) {
      List<Const> known =
          a instanceof TableRef table
              ? requireNonNull(tables.get(table.name())).elements()
              : List.of();
      return b instanceof Const index && index.bits() >= 0 && index.bits() < known.size()
          ? known.get((int) index.bits())
          : null;
    } else if (a.type().isArray()) {
      return Const.of(a.equals(b) == (op == Op.EQ));
    } else if (operands.stream().allMatch(Const.class::isInstance)) {
      return op.fold(let.result().type(), operands.stream().map(Const.class::cast).toList())
          .orElse(null);
    }
    Value left = identity(op, a, b);
    return left != null ? left : identity(op, b, a);
  }

  private static @Nullable Value identity(Op op, Value value, Value other) {
    if ((op == Op.MUL || op == Op.ADD) && other instanceof Const constant) {
      double number = ((Number) constant.boxed()).doubleValue();
      if (number == 0 && !constant.type().isFloating()) {
        return op == Op.MUL ? constant : value;
      }
      return op == Op.MUL && number == 1 ? value : null;
    }
    return null;
  }

  /** Defines what a join gives. Returns the variables that are left of it at run time. */
  private List<Var> results(Frame frame, List<Var> variables, Join join) {
    List<Var> left = new ArrayList<>();
    for (int i = 0; join.first != null && i < variables.size(); i++) {
      if (variables.get(i).type().isArray()) {
        frame.values.put(variables.get(i), join.first.get(i));
      } else {
        left.add(define(frame, variables.get(i)));
      }
    }
    return left;
  }

  private static void bind(Frame frame, List<Var> variables, List<Value> values) {
    for (int i = 0; i < variables.size(); i++) {
      frame.values.put(variables.get(i), values.get(i));
    }
  }

  private Var define(Frame frame, Var variable) {
    Var copy = fresh(variable.name(), variable.type());
    frame.values.put(variable, copy);
    return copy;
  }

  private Var fresh(String hint, Type type) {
    return new Var(names.fresh(hint), type);
  }

  private List<Value> resolve(Frame frame, List<Value> values) {
    for (Value value : values) {
      if (value instanceof TableRef ref && !tables.containsKey(ref.name())) {
        ConstTable table = module.table(ref.name()).orElseThrow();
        tables.put(ref.name(), table);
        memories.addTable(table);
      }
    }
    return values.stream().map(value -> frame.values.getOrDefault(value, value)).toList();
  }

  private static InputException choice(Value one, Value other) {
    return refusal("it chooses between the arrays " + one + " and " + other + " while it runs");
  }
}
