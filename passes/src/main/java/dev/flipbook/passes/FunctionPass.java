package dev.flipbook.passes;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.ConstTable;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Rewriter;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.trace.Domain;
import dev.flipbook.trace.Task;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the passes share: a rewriter of one function, which reports what it did. */
abstract class FunctionPass extends Rewriter {
  static final Analysis<IrModule, Tables> TABLES = Analysis.of(module -> module::table);

  final Func function;
  final Scope scope;
  private final Map<String, int[]> counts = new LinkedHashMap<>();
  private final List<Said> remarks = new ArrayList<>();
  private @Nullable Uses uses;

  FunctionPass(Func function, Scope scope) {
    super(function);
    this.function = function;
    this.scope = scope;
  }

  private record Said(@Nullable SourceLocation location, Supplier<String> message) {}

  /** Finds a table of the module by its name. */
  interface Tables {
    Optional<ConstTable> get(String name);
  }

  /** Makes a pass from a constructor, which analyzes the function. Running the result rewrites. */
  static Pass<Func> of(PassInfo info, BiFunction<Func, Scope, FunctionPass> analyze) {
    Domain domain = Domain.create(info.name());
    return Pass.withScope(
        info, (function, scope) -> rewrite(domain, () -> analyze.apply(function, scope)));
  }

  @SuppressWarnings("try")
  static Func rewrite(Domain domain, Supplier<FunctionPass> analyze) {
    FunctionPass rewriter;
    try (Task unused = domain.task("analyze")) {
      rewriter = analyze.get();
    }
    try (Task unused = domain.task("rewrite")) {
      Func result = rewriter.run();
      rewriter.report(result);
      return result;
    }
  }

  /**
   * Asks whether to make one change, and counts it if so. Whatever the answer, the pass must leave
   * a valid function that does the same.
   */
  final boolean shouldRewrite(String kind, Stmt statement, String statistic) {
    boolean allowed = shouldRewrite(kind, statement);
    if (allowed) {
      count(statistic);
    }
    return allowed;
  }

  final boolean shouldRewrite(String kind, Stmt statement) {
    return scope.shouldRewrite(kind, () -> statement.headline() + " in @" + function.name());
  }

  final boolean shouldRewrite(String kind, Var variable) {
    return scope.shouldRewrite(kind, () -> variable + " in @" + function.name());
  }

  /** Replaces a variable whose definition stays. If nothing uses it, there is nothing to ask. */
  final void forward(String kind, Var variable, Value value, String statistic) {
    if (!uses().isUsed(variable) || shouldRewrite(kind, variable)) {
      count(statistic);
      replace(variable, value);
    }
  }

  final void count(String statistic) {
    count(statistic, 1);
  }

  final void count(String statistic, int amount) {
    counts.computeIfAbsent(statistic, unused -> new int[1])[0] += amount;
  }

  final void remark(Supplier<String> message) {
    remarks.add(new Said(location().orElse(null), message));
  }

  final Uses uses() {
    if (uses == null) {
      uses = scope.analysis(Uses.ANALYSIS, function);
    }
    return uses;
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
    remarks.forEach(said -> scope.remark(function.name(), said.location, said.message));
  }
}
