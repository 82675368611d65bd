package dev.flipbook.targets.internal;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A function with what it calls and the tables they read: all that its kernel or its circuit needs.
 *
 * @param recursive a function among them that can call itself, if there is one
 * @param isApproximate whether they use a function such as {@code sin}, whose last bits are the
 *     device's own
 * @param usesFloat whether they compute with {@code float}
 */
public record Slice(
    Func entry,
    IrModule module,
    Optional<String> recursive,
    boolean isApproximate,
    boolean usesFloat) {
  private static final Set<Op> APPROXIMATE =
      EnumSet.of(
          Op.SIN, Op.COS, Op.TAN, Op.ASIN, Op.ACOS, Op.ATAN, Op.ATAN2, Op.SINH, Op.COSH, Op.TANH,
          Op.EXP, Op.EXPM1, Op.LOG, Op.LOG10, Op.LOG1P, Op.CBRT, Op.HYPOT, Op.POW);

  /** Cuts a function out of a module. A call of a function that is not there is passed over. */
  public static Slice of(IrModule module, Func entry) {
    // Callees come first, so a call of a function that is not yet listed closes a cycle.
    List<Func> functions =
        ImmutableList.copyOf(
            Traverser.forGraph((Func each) -> callees(module, each)).depthFirstPostOrder(entry));
    Set<Func> listed = new HashSet<>();
    Set<Func> recursive = new LinkedHashSet<>();
    Set<Value> read = new HashSet<>();
    Set<Op> operations = EnumSet.noneOf(Op.class);
    Set<Type> types = EnumSet.noneOf(Type.class);
    for (Func function : functions) {
      callees(module, function).stream()
          .filter(each -> !listed.contains(each))
          .forEach(recursive::add);
      listed.add(function);
      function
          .body()
          .walk(
              statement -> {
                read.addAll(statement.operands());
                if (statement instanceof Stmt.Let let) {
                  operations.add(let.op());
                  types.add(let.result().type());
                  let.operands().forEach(operand -> types.add(operand.type()));
                }
              },
              exit -> read.addAll(exit.values()));
    }
    return new Slice(
        entry,
        new IrModule(
            module.tables().stream().filter(table -> read.contains(table.ref())).toList(),
            functions),
        recursive.stream().map(Func::name).findFirst(),
        !Collections.disjoint(operations, APPROXIMATE),
        types.contains(Type.FLOAT));
  }

  /** Returns the functions that one calls itself. */
  public static List<Func> callees(IrModule module, Func function) {
    List<Func> callees = new ArrayList<>();
    function
        .body()
        .walk(
            statement -> {
              if (statement instanceof Stmt.Call call) {
                module.function(call.callee()).ifPresent(callees::add);
              }
            });
    return callees;
  }
}
