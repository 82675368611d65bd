package dev.flipbook.passes;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.TableRef;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reuses a value that is already computed on every path here. That includes an operation that may
 * trap, since the first one didn't; a call without arrays; and an element that was loaded or stored
 * with no store to an array of its type since.
 *
 * <pre>
 * %a: int = mul %x, %y
 * %b: int = mul %y, %x      =>      %a: int = mul %x, %y
 * </pre>
 */
final class Cse extends FunctionPass {
  static final Pass<Func> PASS =
      of(
          PassInfo.of("cse")
              .withOptLevel(1)
              .withDescription(
                  "Reuses values, calls and array elements that are already computed."),
          Cse::new);

  private final Flow flow = flow();
  private final ScopedMap<Key, Value> available = new ScopedMap<>(flow.capacity());

  /** For each type of array, a number that changes whenever one may have been stored into. */
  private final Map<Type, Integer> versions = new EnumMap<>(Type.class);

  /** What is computed: an operation or a callee's name, and for a load the version of memory. */
  private record Key(Object what, Type type, List<Value> operands, int version) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && what.equals(that.what)
          && type == that.type
          && version == that.version
          && (operands.equals(that.operands)
              || (what instanceof Op op
                  && Algebra.isCommutative(op)
                  && operands.get(0).equals(that.operands.get(1))
                  && operands.get(1).equals(that.operands.get(0))));
    }

    /** The same in any order, and mixed because names such as x.1 and x.2 have near hashes. */
    @Override
    public int hashCode() {
      int hash = what.hashCode() + version;
      for (int i = 0; i < operands.size(); i++) {
        int mixed = operands.get(i).hashCode() * 0x9E3779B9;
        hash += (mixed ^ (mixed >>> 15)) * 0x85EBCA6B;
      }
      return hash;
    }
  }

  private Cse(Func function, Scope scope) {
    super(function, scope);
  }

  @Override
  protected Body rewrite(Body body) {
    return available.within(() -> super.rewrite(body));
  }

  @Override
  protected void visit(Stmt statement) {
    if (statement instanceof Stmt.Let let && let.op() != Op.NEW) {
      reuse(
          let,
          let.result(),
          let.op() == Op.LOAD
              ? element(let.operands())
              : new Key(let.op(), let.result().type(), let.operands(), 0));
    } else if (statement instanceof Stmt.Call call
        && call.results().size() == 1
        && Stream.concat(call.results().stream(), call.operands().stream())
            .noneMatch(value -> value instanceof Var && value.type().isArray())) {
      reuse(
          call,
          call.results().get(0),
          new Key(call.callee(), call.results().get(0).type(), call.operands(), 0));
    } else {
      // A later round of a loop comes after the stores anywhere in it.
      for (Type type :
          statement instanceof Stmt.Loop loop
              ? flow.region(loop.label()).writes
              : Flow.writtenBy(statement)) {
        versions.merge(type, 1, Integer::sum);
      }
      if (statement instanceof Stmt.Store store) {
        available.putIfAbsent(element(List.of(store.array(), store.index())), store.value());
      }
      super.visit(statement);
    }
  }

  private Key element(List<Value> place) {
    Value array = place.get(0);
    return new Key(
        Op.LOAD,
        array.type(),
        place,
        array instanceof TableRef ? 0 : versions.getOrDefault(array.type(), 0));
  }

  private void reuse(Stmt statement, Var result, Key key) {
    Value earlier = available.putIfAbsent(key, result);
    String statistic =
        key.what == Op.LOAD
            ? "loads reused"
            : key.what instanceof Op ? "operations reused" : "calls reused";
    if (earlier != null && shouldRewrite("reuse", statement, statistic)) {
      replace(result, earlier);
    } else {
      emit(statement);
    }
  }
}
