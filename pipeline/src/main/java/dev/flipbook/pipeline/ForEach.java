package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.internal.step.LiveGroup;
import dev.flipbook.pipeline.internal.step.LiveScope;
import dev.flipbook.pipeline.internal.step.StepContext;
import dev.flipbook.pipeline.internal.step.ThreadState;
import dev.flipbook.pipeline.internal.step.Workers;
import dev.flipbook.pipeline.internal.unit.UnitList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A group that runs a pipeline on each unit of the IR, such as each function of a module. All of
 * the pipeline runs on one unit before the next, and each pass on each unit is a step.
 *
 * <pre>{@code
 * Pass<Module> each = ForEach.of("function", Module::functions, Function::name, functionPipeline);
 * }</pre>
 *
 * <p>Units run on the context's {@linkplain PassContext.Builder#threads threads}, so a pass must
 * touch no unit but its own. The result and the steps' keys don't depend on the threads. If several
 * units fail, the earliest one's exception is thrown. Inside another {@code ForEach}, a unit's name
 * is its path, as in {@code main/loop1}.
 *
 * @param <M> the IR, such as a module
 * @param <U> its units, such as functions
 */
public final class ForEach<M, U> extends PassGroup<M> {
  private final Function<M, ? extends Collection<? extends U>> units;
  private final Function<? super U, String> namer;
  private final Pass<U> pipeline;
  private final @Nullable BiFunction<M, List<U>, M> rebuild;
  private final List<Analysis<M, ?>> used;
  private final boolean sequential;

  private ForEach(
      String name,
      Function<M, ? extends Collection<? extends U>> units,
      Function<? super U, String> namer,
      Pass<U> pipeline,
      @Nullable BiFunction<M, List<U>, M> rebuild,
      List<Analysis<M, ?>> used,
      boolean sequential) {
    super(name);
    this.units = requireNonNull(units);
    this.namer = requireNonNull(namer);
    this.pipeline = requireNonNull(pipeline);
    this.rebuild = rebuild;
    this.used = used;
    this.sequential = sequential;
  }

  /**
   * Runs a pipeline on units that it changes in place. It fails if a pass returns another object,
   * since that work would be lost.
   *
   * @param name what a unit is, such as {@code function}
   */
  public static <M, U> ForEach<M, U> of(
      String name,
      Function<M, ? extends Collection<? extends U>> units,
      Function<? super U, String> unitName,
      Pass<U> pipeline) {
    return new ForEach<>(name, units, unitName, pipeline, null, List.of(), false);
  }

  /**
   * Runs a pipeline on units that it replaces.
   *
   * @param name what a unit is, such as {@code function}
   * @param withUnits returns the IR with these units in the place of its own. It is not called if
   *     no unit was replaced, and a check may call it after any step.
   */
  public static <M, U> ForEach<M, U> of(
      String name,
      Function<M, ? extends Collection<? extends U>> units,
      Function<? super U, String> unitName,
      Pass<U> pipeline,
      BiFunction<M, List<U>, M> withUnits) {
    return new ForEach<>(
        name, units, unitName, pipeline, requireNonNull(withUnits), List.of(), false);
  }

  /** Returns a copy that works on one unit at a time, for passes that share state. */
  public ForEach<M, U> sequential() {
    return new ForEach<>(name(), units, namer, pipeline, rebuild, used, true);
  }

  /**
   * Returns a copy that first computes this analysis, which its passes get by {@link Scope#outer}.
   * If it has a name, such as {@code calls}, a mandatory step named {@code compute-calls} asks for
   * it, so that its time and its failures have an owner.
   */
  public ForEach<M, U> using(Analysis<M, ?> analysis) {
    List<Analysis<M, ?>> more = new ArrayList<>(used);
    more.add(requireNonNull(analysis));
    return new ForEach<>(name(), units, namer, pipeline, rebuild, List.copyOf(more), sequential);
  }

  /**
   * Returns a pass that takes all units through this one's pass in a single step, under that pass's
   * name. So a pass on functions is written once, and serves on a module too. A name such as {@code
   * dce@f} still turns it off or on for one unit. What the pass applies is no step.
   *
   * @throws IllegalArgumentException if the pipeline is a group, or has prerequisites
   */
  public Pass<M> asOneStep() {
    SinglePass<U> pass = pipeline.single("be one step");
    if (!pass.prerequisites().isEmpty()) {
      throw new IllegalArgumentException(pass.name() + " has prerequisites, and each is a step");
    }
    return new SinglePass<>(
        pass.body().withFunction((ir, scope) -> inOneStep(pass, ir, (LiveScope) scope)),
        List.of(),
        ir -> list(ir, ThreadState.current(), /* oneStep= */ true).named());
  }

  private M inOneStep(SinglePass<U> pass, M ir, LiveScope scope) {
    used.forEach(analysis -> scope.analysis(analysis, ir));
    UnitList<M, U> list = list(ir, ThreadState.current(), /* oneStep= */ true);
    long changes = list.outer().changes();
    M result =
        Workers.forEach(
            scope.context(),
            scope.context().settings().hasNames() ? list.named() : list,
            null,
            sequential,
            (worker, unit) -> scope.runOnUnit(worker, pass.body(), unit));
    if (list.outer().changes() == changes) {
      scope.unchanged();
    }
    return result;
  }

  @Override
  void prepare(ThreadState thread, StepContext context, M ir) {
    for (Analysis<M, ?> analysis : used) {
      if (analysis.name().isEmpty()) {
        LiveScope.compute(thread, context, analysis, ir);
        continue;
      }
      Pass.<M>withScope(
              PassInfo.of("compute-" + analysis.name()).asMandatory().reportingChanges(),
              (same, scope) -> {
                scope.analysis(analysis, same);
                scope.unchanged();
                return same;
              })
          .run(thread, context, ir, null);
    }
  }

  @Override
  M body(
      ThreadState thread,
      StepContext context,
      @Nullable LiveGroup group,
      M ir,
      @Nullable Set<String> changers) {
    UnitList<M, U> list = list(ir, thread, /* oneStep= */ false);
    return Workers.forEach(
        context,
        group != null || context.settings().hasNames() ? list.named() : list,
        group,
        needsOneThread(),
        (worker, unit) -> {
          U result = pipeline.run(worker, context, unit, changers);
          // A step is checked as it ends, but a group such as another ForEach is not.
          worker.unit().checkNoWorkIsLost(pipeline.name(), unit, result);
          return result;
        });
  }

  private UnitList<M, U> list(M ir, ThreadState thread, boolean oneStep) {
    UnitList<M, U> list =
        new UnitList<>(ir, units.apply(ir), namer, rebuild, thread.unit(), oneStep);
    if (sequential) {
      list.makeExclusive();
    }
    return list;
  }

  @Override
  boolean needsOneThread() {
    return sequential || pipeline.needsOneThread();
  }

  @Override
  void visit(BiConsumer<PassInfo, Boolean> visitor) {
    pipeline.visit(visitor);
  }

  @Override
  public String describe(int optLevel) {
    String inner = pipeline.describe(optLevel);
    return inner.isEmpty() ? "" : name() + "(" + inner + ")";
  }
}
