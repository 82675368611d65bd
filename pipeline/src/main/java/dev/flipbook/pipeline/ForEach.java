package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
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
  private final List<Request<M>> used;
  private final boolean sequential;

  /** Asks for an analysis of the IR before its units are reached. */
  private interface Request<M> {
    void run(ThreadState thread, PassContext context, M ir);

    static <M> Request<M> of(Analysis<M, ?> analysis) {
      if (analysis.name().isEmpty()) {
        return (thread, context, ir) -> {
          Scope scope = new Scope(context, null, thread.unit(), null);
          scope.begin(ir);
          scope.analysis(analysis, ir);
        };
      }
      Pass<M> pass =
          Pass.withScope(
              PassInfo.of("compute-" + analysis.name()).asMandatory().reportingChanges(),
              (ir, scope) -> {
                scope.analysis(analysis, ir);
                scope.unchanged();
                return ir;
              });
      return pass::run;
    }
  }

  private ForEach(
      String name,
      Function<M, ? extends Collection<? extends U>> units,
      Function<? super U, String> namer,
      Pass<U> pipeline,
      @Nullable BiFunction<M, List<U>, M> rebuild,
      List<Request<M>> used,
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
    List<Request<M>> more = new ArrayList<>(used);
    more.add(Request.of(analysis));
    return new ForEach<>(name(), units, namer, pipeline, rebuild, List.copyOf(more), sequential);
  }

  @Override
  void prepare(ThreadState thread, PassContext context, M ir) {
    for (Request<M> request : used) {
      request.run(thread, context, ir);
    }
  }

  @Override
  M body(ThreadState thread, PassContext context, M ir, @Nullable Set<String> changers) {
    UnitState outer = thread.unit();
    UnitList<M, U> list = new UnitList<>(ir, units.apply(ir), namer, rebuild, outer);
    if (!context.settings().isLevelAlone()) {
      list.nameAll();
    }
    int threads = threadsFor(thread, context, list);
    if (threads > 1 || sequential) {
      list.makeExclusive();
    }
    GroupRunner group = thread.group();
    if (group != null && !context.settings().instrumentor().isEmpty()) {
      group.group().setThreads(threads);
    }
    StepRunner parent = thread.step();
    boolean tracksPreserved = outer.hasAnalysesToKeepTrue();
    List<UnitState> states = Collections.synchronizedList(new ArrayList<>());
    M result;
    try {
      Workers.run(
          threads,
          list.size(),
          workers -> {
            ThreadState worker = ThreadState.current();
            UnitState state = new UnitState(list, tracksPreserved);
            states.add(state);
            ThreadState.Frame frame = worker.bindWorker(context, parent, group, state);
            try {
              workers.takeUnits(worker, i -> runUnit(worker, context, list, i, changers));
            } finally {
              worker.unbind(frame);
            }
          });
      result = list.result();
    } catch (Throwable e) {
      outer.stepFailed(context, ir);
      throw e;
    }
    outer.forEachEnded(context, list, states, result);
    return result;
  }

  private int threadsFor(ThreadState thread, PassContext context, UnitList<M, U> list) {
    int threads = Math.min(context.threads(), list.size());
    if (threads < 2 || needsOneThread() || list.outer().keepsToItsThread()) {
      return 1;
    }
    IrView unit = new IrView(context, list.nameOf(0), list.get(0), null);
    thread.enterHooks();
    try {
      return context.settings().instrumentor().allowsThreads(unit) ? threads : 1;
    } finally {
      thread.leaveHooks();
      unit.expire();
    }
  }

  private void runUnit(
      ThreadState thread,
      PassContext context,
      UnitList<M, U> list,
      int index,
      @Nullable Set<String> changers) {
    U unit = requireNonNull(list.get(index), "a unit is null");
    UnitState state = thread.unit();
    state.beginUnit(index, unit);
    U result = pipeline.run(thread, context, unit, changers);
    if (result != unit) {
      if (rebuild == null) {
        // A step is stopped as it ends, so this came from a group, such as another ForEach.
        throw lostWork(pipeline.name(), state);
      }
      list.replace(index, result);
    }
    state.endUnit(context);
  }

  static FlipbookException lostWork(String pass, UnitState state) {
    return new FlipbookException(
        pass
            + " returned another object for the unit "
            + state.name()
            + ", and its ForEach changes units in place, so that work would be lost; change the unit and return it, or give ForEach.of a function that puts the units back");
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
