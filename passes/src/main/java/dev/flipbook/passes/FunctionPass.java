package dev.flipbook.passes;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Rewriter;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.trace.Domain;
import dev.flipbook.trace.Task;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What the passes share: a rewriter that reports, run over each function on the context's threads.
 */
abstract class FunctionPass extends Rewriter {
  final Func function;
  final Scope scope;
  private final Map<String, int[]> counts = new LinkedHashMap<>();
  private final List<Supplier<String>> remarks = new ArrayList<>();

  FunctionPass(Func function, Scope scope) {
    super(function);
    this.function = function;
    this.scope = scope;
  }

  /** Makes a pass of two phases: making a rewriter analyzes, and running it rewrites. */
  static Pass<IrModule> of(PassInfo info, BiFunction<Func, Scope, FunctionPass> analyze) {
    Domain domain = Domain.create(info.name());
    return Pass.withScope(
        info,
        (module, scope) ->
            module.withFunctions(
                runAll(
                    domain,
                    scope,
                    module.functions(),
                    function -> analyze.apply(function, scope))));
  }

  static List<Func> runAll(
      Domain domain, Scope scope, List<Func> functions, Function<Func, FunctionPass> analyze) {
    List<FunctionPass> rewriters = phase(domain, "analyze", () -> scope.map(functions, analyze));
    List<Func> results = phase(domain, "rewrite", () -> scope.map(rewriters, Rewriter::run));
    // Reporting here keeps the order of the functions, whichever thread finished first.
    for (int i = 0; i < results.size(); i++) {
      rewriters.get(i).report(results.get(i));
    }
    return results;
  }

  @SuppressWarnings("try")
  static <R> R phase(Domain domain, String name, Supplier<R> work) {
    try (Task unused = domain.task(name)) {
      return work.get();
    }
  }

  final void count(String statistic) {
    count(statistic, 1);
  }

  final void count(String statistic, int amount) {
    counts.computeIfAbsent(statistic, unused -> new int[1])[0] += amount;
  }

  final void remark(Supplier<String> message) {
    remarks.add(message);
  }

  final Flow flow() {
    return Flow.of(function, scope);
  }

  /** Emits an operation, named after the value that it helps to compute. */
  final Var let(Var namesake, Op op, Value... operands) {
    Var result = new Var(names().fresh(namesake.name()), namesake.type());
    emit(new Stmt.Let(result, op, operands));
    return result;
  }

  final void replaceAll(List<Var> variables, List<? extends Value> values) {
    for (int i = 0; i < variables.size(); i++) {
      replace(variables.get(i), values.get(i));
    }
  }

  /** Lets a branch stand in place of its {@code if}. */
  final void spliceBranch(Body branch, List<Var> results) {
    Exit exit = splice(branch);
    if (exit instanceof Exit.Yield) {
      replaceAll(results, exit.values());
    } else {
      end(exit);
    }
  }

  private void report(Func result) {
    if (!result.equals(function)) {
      counts.forEach((statistic, amount) -> scope.count(statistic, amount[0]));
    }
    remarks.forEach(message -> scope.remark(function.name(), message));
  }
}
