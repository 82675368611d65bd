package dev.flipbook.targets.hls.internal.design;

import dev.flipbook.ir.Const;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where each value of a function is computed, how often it is read, and the jumps to each label.
 */
final class Definitions {
  private final Map<Value, Stmt.Let> lets = new HashMap<>();
  private final Map<Value, Integer> uses = new HashMap<>();
  private final Map<String, List<Exit>> continues = new HashMap<>();
  private final Map<String, Integer> breaks = new HashMap<>();

  /** A value that is another plus a constant. */
  record Offset(Value base, long amount) {}

  Definitions(Func function) {
    Deque<Stmt.Let> latestFirst = new ArrayDeque<>();
    function
        .body()
        .walk(
            statement -> {
              if (statement instanceof Stmt.Let let) {
                latestFirst.push(let);
                lets.put(let.result(), let);
              } else {
                use(statement.operands());
              }
            },
            exit -> {
              use(exit.values());
              if (exit instanceof Exit.Continue next) {
                continues.computeIfAbsent(next.label(), unused -> new ArrayList<>()).add(exit);
              } else if (exit instanceof Exit.Break leave) {
                breaks.merge(leave.label(), 1, Integer::sum);
              }
            });
    for (Stmt.Let let : latestFirst) {
      if (uses(let.result()) > 0) {
        use(let.operands());
      }
    }
  }

  private void use(List<Value> values) {
    values.forEach(value -> uses.merge(value, 1, Integer::sum));
  }

  /** Returns how often live code reads a value. */
  int uses(Value value) {
    return uses.getOrDefault(value, 0);
  }

  Stmt.@Nullable Let of(Value value) {
    return lets.get(value);
  }

  /** Returns the operands of a value that this operation computes, and otherwise none. */
  List<Value> operands(Op op, Value value) {
    Stmt.Let let = lets.get(value);
    return let != null && let.op() == op ? let.operands() : List.of();
  }

  List<Exit> continues(Stmt.Loop loop) {
    return continues.getOrDefault(loop.label(), List.of());
  }

  int breaks(Stmt.Loop loop) {
    return breaks.getOrDefault(loop.label(), 0);
  }

  Offset offset(Value value) {
    Value base = value;
    long amount = 0;
    for (Stmt.Let let = lets.get(base); let != null; let = lets.get(base)) {
      if (base.type().isFloating()
          || (let.op() != Op.ADD && let.op() != Op.SUB)
          || !(let.operands().get(1) instanceof Const constant)) {
        break;
      }
      amount += let.op() == Op.ADD ? constant.bits() : -constant.bits();
      base = let.operands().get(0);
    }
    return new Offset(base, amount);
  }
}
