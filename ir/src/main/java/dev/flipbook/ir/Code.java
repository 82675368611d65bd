package dev.flipbook.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A function as the interpreter runs it: a flat list of instructions over numbered slots. Flat, so
 * that neither nesting nor recursion uses the JVM's stack.
 */
final class Code {
  enum Kind {
    COMPUTE,
    SAME_ARRAY,
    SELECT_ARRAY,
    NEW,
    LENGTH,
    LOAD,
    STORE,
    CALL,
    BRANCH,
    JUMP,
    RETURN,
    TRAP,
    UNREACHABLE
  }

  /** A place to jump to, which is known only once the code before it is laid out. */
  static final class Label {
    int position;
  }

  /**
   * One instruction. A jump copies {@code in} to {@code out}, all at once.
   *
   * @param type of the first operand, or of an array's elements
   * @param name of the callee or the exception
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Instruction(
      Kind kind, Op op, Type type, Type result, int[] in, int[] out, Label target, String name) {}

  private record Targets(Stmt statement, Label start, Label end) {}

  private static final Label NOWHERE = new Label();

  final Instruction[] instructions;

  /** The slots at entry: the parameters come first, and constants are in place. */
  final long[] initial;

  final Map<Integer, String> tables;

  private Code(Layout layout) {
    this.instructions = layout.instructions.toArray(new Instruction[0]);
    long[] bits = new long[layout.slots.size()];
    Map<Integer, String> tableSlots = new HashMap<>();
    layout.slots.forEach(
        (value, slot) -> {
          if (value instanceof Const constant) {
            bits[slot] = constant.bits();
          } else if (value instanceof TableRef table) {
            tableSlots.put(slot, table.name());
          }
        });
    this.initial = bits;
    this.tables = Map.copyOf(tableSlots);
  }

  static Code of(Func function) {
    Layout layout = new Layout();
    layout.slots(function.parameters());
    layout.body(function.body(), null);
    return new Code(layout);
  }

  private static final class Layout {
    final List<Instruction> instructions = new ArrayList<>();
    final Map<Value, Integer> slots = new HashMap<>();
    private final Map<String, Targets> labels = new HashMap<>();

    void body(Body body, @Nullable Targets owner) {
      body.statements().forEach(this::statement);
      Exit exit = body.exit();
      if (exit instanceof Exit.Continue jump) {
        Targets loop = requireNonNull(labels.get(jump.label()));
        add(Kind.JUMP, exit.values(), ((Stmt.Loop) loop.statement).parameters(), loop.start, "");
      } else if (exit instanceof Exit.Break || exit instanceof Exit.Yield) {
        Targets left =
            requireNonNull(exit instanceof Exit.Break jump ? labels.get(jump.label()) : owner);
        add(Kind.JUMP, exit.values(), left.statement.results(), left.end, "");
      } else if (exit instanceof Exit.Trap trap) {
        add(Kind.TRAP, List.of(), List.of(), NOWHERE, trap.exception());
      } else {
        add(
            exit instanceof Exit.Return ? Kind.RETURN : Kind.UNREACHABLE,
            exit.values(),
            List.of(),
            NOWHERE,
            "");
      }
    }

    private void statement(Stmt statement) {
      if (statement instanceof Stmt.Let let) {
        let(let);
      } else if (statement instanceof Stmt.Store store) {
        Type element = store.value().type();
        instructions.add(
            new Instruction(
                Kind.STORE,
                Op.LOAD,
                element,
                element,
                slots(store.operands()),
                new int[0],
                NOWHERE,
                ""));
      } else if (statement instanceof Stmt.Call call) {
        add(Kind.CALL, call.operands(), call.results(), NOWHERE, call.callee());
      } else {
        nested(statement);
      }
    }

    private void nested(Stmt statement) {
      Targets targets = new Targets(statement, new Label(), new Label());
      if (statement instanceof Stmt.If branch) {
        add(Kind.BRANCH, branch.operands(), List.of(), targets.start, "");
        body(branch.then(), targets);
      } else if (statement instanceof Stmt.Loop loop) {
        add(Kind.JUMP, loop.operands(), loop.parameters(), targets.start, "");
        labels.put(loop.label(), targets);
      } else {
        labels.put(((Stmt.Block) statement).label(), targets);
      }
      // For an if, "start" is the start of the other branch.
      targets.start.position = instructions.size();
      body(statement.bodies().get(statement.bodies().size() - 1), targets);
      targets.end.position = instructions.size();
    }

    private void let(Stmt.Let let) {
      Type type = let.operands().get(0).type();
      Type result = let.result().type();
      Kind kind =
          switch (let.op()) {
            case NEW -> Kind.NEW;
            case LENGTH -> Kind.LENGTH;
            case LOAD -> Kind.LOAD;
            default ->
                type.isArray()
                    ? Kind.SAME_ARRAY
                    : result.isArray() ? Kind.SELECT_ARRAY : Kind.COMPUTE;
          };
      instructions.add(
          new Instruction(
              kind,
              let.op(),
              type,
              result,
              slots(let.operands()),
              slots(let.results()),
              NOWHERE,
              ""));
    }

    private void add(Kind kind, List<Value> in, List<Var> out, Label target, String name) {
      instructions.add(
          new Instruction(
              kind, Op.SELECT, Type.INT, Type.INT, slots(in), slots(out), target, name));
    }

    int[] slots(List<? extends Value> values) {
      int[] numbers = new int[values.size()];
      for (int i = 0; i < numbers.length; i++) {
        slots.putIfAbsent(values.get(i), slots.size());
        numbers[i] = requireNonNull(slots.get(values.get(i)));
      }
      return numbers;
    }
  }
}
