package dev.flipbook.targets.internal;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.TableRef;
import dev.flipbook.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A function with what it calls and the tables they read: all that its kernel or its circuit needs.
 *
 * @param recursive a function among them that can call itself, if there is one
 * @param isApproximate whether they use a function such as {@code sin}, whose last bits are the
 *     device's own
 */
public record Slice(
    Func entry, IrModule module, Optional<String> recursive, boolean isApproximate) {
  private static final Set<Op> APPROXIMATE =
      EnumSet.of(
          Op.SIN, Op.COS, Op.TAN, Op.ASIN, Op.ACOS, Op.ATAN, Op.ATAN2, Op.SINH, Op.COSH, Op.TANH,
          Op.EXP, Op.EXPM1, Op.LOG, Op.LOG10, Op.LOG1P, Op.CBRT, Op.HYPOT, Op.POW);

  /** Cuts a function out of a module. A call of a function that is not there is passed over. */
  public static Slice of(IrModule module, Func entry) {
    Search search = new Search(module);
    search.run(entry);
    return new Slice(
        entry,
        new IrModule(
            module.tables().stream().filter(table -> search.tables.contains(table.name())).toList(),
            List.copyOf(search.done)),
        Optional.ofNullable(search.recursive),
        search.approximate);
  }

  /** Goes depth first, with a stack of its own because a chain of calls may be long. */
  private static final class Search {
    final IrModule module;
    final Set<Func> begun = new HashSet<>();
    final Set<Func> done = new LinkedHashSet<>();
    final Set<String> tables = new HashSet<>();
    @Nullable String recursive;
    boolean approximate;

    private record Visit(Func function, Deque<Func> callees) {}

    Search(IrModule module) {
      this.module = module;
    }

    void run(Func entry) {
      Deque<Visit> path = new ArrayDeque<>(List.of(begin(entry)));
      while (!path.isEmpty()) {
        Func callee = path.element().callees.poll();
        if (callee == null) {
          done.add(path.pop().function);
        } else if (!begun.contains(callee)) {
          path.push(begin(callee));
        } else if (!done.contains(callee)) {
          recursive = callee.name();
        }
      }
    }

    private Visit begin(Func function) {
      begun.add(function);
      Deque<Func> callees = new ArrayDeque<>();
      function.body().walk(each -> read(each, callees), exit -> noteTables(exit.values()));
      return new Visit(function, callees);
    }

    private void read(Stmt statement, Deque<Func> callees) {
      noteTables(statement.operands());
      approximate |= statement instanceof Stmt.Let let && APPROXIMATE.contains(let.op());
      if (statement instanceof Stmt.Call call) {
        module.function(call.callee()).ifPresent(callees::add);
      }
    }

    private void noteTables(List<Value> values) {
      for (Value value : values) {
        if (value instanceof TableRef table) {
          tables.add(table.name());
        }
      }
    }
  }
}
