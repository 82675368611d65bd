package dev.flipbook.passes;

import static java.util.Objects.requireNonNull;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.ir.internal.Copier;
import dev.flipbook.pipeline.Option;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.trace.Domain;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Replaces a call with the callee's body, if that is small for what the call would save. Callees
 * are done first, so each is measured with its own calls inlined. Every function stays in the
 * module.
 *
 * <pre>
 * %s: int = call @square(%x)      =>      %s: int = mul %x, %x
 * </pre>
 */
final class Inline extends FunctionPass {
  private static final Domain DOMAIN = Domain.create("inline");
  private static final Option<Integer> THRESHOLD = Option.ofInt("threshold", 40, 0, 10_000);

  /** What a constant argument is expected to fold away, in statements. */
  private static final int CONSTANT_BONUS = 5;

  static final Pass<IrModule> PASS =
      Pass.withScope(
          PassInfo.of(DOMAIN.name())
              .withOptLevel(2)
              .withDescription(
                  "Inlines callees that cost at most threshold statements and are not recursive.")
              .withOptions(THRESHOLD),
          Inline::apply);

  private final CallGraph graph;
  private final Map<String, Func> current;

  private Inline(Func function, Scope scope, CallGraph graph, Map<String, Func> current) {
    super(function, scope);
    this.graph = graph;
    this.current = current;
  }

  private static IrModule apply(IrModule module, Scope scope) {
    List<Func> functions = module.functions();
    CallGraph graph = scope.analysis(CallGraph.ANALYSIS, module);
    Map<String, Func> current = new LinkedHashMap<>();
    functions.forEach(function -> current.put(function.name(), function));
    for (List<Func> layer : graph.callers()) {
      scope
          .map(
              layer, function -> rewrite(DOMAIN, () -> new Inline(function, scope, graph, current)))
          .forEach(function -> current.put(function.name(), function));
    }
    return module.withFunctions(List.copyOf(current.values()));
  }

  @Override
  protected void visit(Stmt statement) {
    if (!(statement instanceof Stmt.Call call)) {
      super.visit(statement);
      return;
    }
    Func callee = requireNonNull(current.get(call.callee()));
    Flow flow = Flow.of(callee, scope);
    long cost =
        flow.whole.size
            - CONSTANT_BONUS
                * call.operands().stream().filter(operand -> !(operand instanceof Var)).count();
    if (graph.isRecursive(callee.name())) {
      decline(call, () -> "recursive");
    } else if (callee.attributes().containsKey("no-inline")) {
      decline(call, () -> "marked no-inline");
    } else if (cost > scope.get(THRESHOLD)) {
      decline(
          call, () -> "its cost of " + cost + " is over the threshold of " + scope.get(THRESHOLD));
    } else if (depth() + flow.whole.height > Func.MAX_NESTING) {
      decline(call, () -> "it would nest too deep");
    } else if (!shouldRewrite("inline", call, "inlined")) {
      emit(call);
    } else {
      remark(() -> "@" + callee.name() + " inlined");
      expand(call, callee, flow.returns == 1 && callee.body().exit() instanceof Exit.Return);
    }
  }

  private void decline(Stmt.Call call, Supplier<String> reason) {
    remark(() -> "@" + call.callee() + " not inlined: " + reason.get());
    emit(call);
  }

  private void expand(Stmt.Call call, Func callee, boolean returnsOnlyAtEnd) {
    String label =
        returnsOnlyAtEnd
            ? ""
            : names().fresh(callee.simpleName().isEmpty() ? "call" : callee.simpleName());
    Copier copier =
        new Copier(
                names()::fresh,
                exit -> exit instanceof Exit.Return ? new Exit.Break(label, exit.values()) : exit)
            .telling(
                (original, copy) ->
                    locate(
                        copy,
                        callee
                            .locationOf(original)
                            .map(own -> location().map(own::inlinedAt).orElse(own))
                            .orElse(null)));
    List<Value> returned = callee.body().exit().values();
    // The caller's name for the result is the better one. A parameter is bound again below.
    if (returnsOnlyAtEnd && !returned.isEmpty() && returned.get(0) instanceof Var result) {
      copier.bind(List.of(result), call.results());
    }
    copier.bind(callee.parameters(), call.operands());
    Body body = copier.copy(callee.body());
    if (returnsOnlyAtEnd) {
      body.statements().forEach(this::emit);
      replaceAll(call.results(), body.exit().values());
    } else {
      emit(new Stmt.Block(call.results(), label, body));
    }
  }
}
