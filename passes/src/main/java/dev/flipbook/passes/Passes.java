package dev.flipbook.passes;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.Fixpoint;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import java.util.List;

/**
 * The optimizations of the small IR, and the {@code -O} pipeline.
 *
 * <p>Each takes a valid module and gives a valid one. None moves, adds or drops a trap or a store,
 * or removes a function. A pass runs only in a context of at least its level, and the default
 * context's is 2. Options are set with {@link Pass#with}.
 */
public final class Passes {
  /** {@code const-fold}, level 1: computes constants, and drops the branches that can't run. */
  public static final Pass<IrModule> CONST_FOLD = inOneStep(ConstFold.PASS);

  /** {@code simplify}, level 1: applies identities, and straightens branches and blocks. */
  public static final Pass<IrModule> SIMPLIFY = inOneStep(Simplify.PASS);

  /** {@code cse}, level 1: reuses values, calls and array elements that are already computed. */
  public static final Pass<IrModule> CSE = inOneStep(Cse.PASS);

  /** {@code dce}, level 1: removes the values, branches and loops that nothing needs. */
  public static final Pass<IrModule> DCE = inOneStep(Dce.PASS);

  /** {@code inline}, level 2: inlines callees that cost at most the option {@code threshold}. */
  public static final Pass<IrModule> INLINE = Inline.PASS;

  /** {@code licm}, level 2: moves operations out of the loops in which they don't change. */
  public static final Pass<IrModule> LICM = inOneStep(Licm.PASS);

  /**
   * {@code unroll}, level 3: unrolls counted inner loops, by the options {@code factor}, {@code
   * full} and {@code budget}.
   */
  public static final Pass<IrModule> UNROLL = inOneStep(Unroll.PASS);

  /** {@code strength-reduce}, level 2: turns products and quotients into shifts, masks and sums. */
  public static final Pass<IrModule> STRENGTH_REDUCE = inOneStep(StrengthReduce.PASS);

  // Each of these makes work for the others. The first three leave what is dead to the last.
  private static final Pass<IrModule> CLEANUP =
      Fixpoint.of("cleanup", CONST_FOLD, SIMPLIFY, CSE, DCE);

  private static final List<Pass<IrModule>> TABLE =
      List.of(
          INLINE, // -O2. First, so that the rest see the arguments.
          CLEANUP, // -O1. Before the loop passes, which need to see counters and their bounds.
          LICM, // -O2. Before unroll, which would copy what can be hoisted.
          UNROLL, // -O3.
          STRENGTH_REDUCE, // -O2. Late, because shifts hide what simplify looks for.
          CLEANUP); // -O1. Hoisted and copied code meets its like.

  private Passes() {}

  /**
   * Returns the pipeline for every level. The context's {@linkplain PassContext.Builder#optLevel
   * level} decides which of its passes are on, so any of them can also be required.
   */
  public static Pass<IrModule> pipeline() {
    return Sequential.of("optimize", TABLE);
  }

  /** Returns every pass but {@code inline}, each on one function, for {@link #forEachFunction}. */
  public static List<Pass<Func>> functionPasses() {
    return List.of(
        ConstFold.PASS,
        Simplify.PASS,
        Cse.PASS,
        Dce.PASS,
        Licm.PASS,
        Unroll.PASS,
        StrengthReduce.PASS);
  }

  /**
   * Returns what {@code function(...)} stands for in a pipeline string: all of this pipeline runs
   * on one function before the next, and each pass on each function is a step.
   */
  public static Pass<IrModule> forEachFunction(Pass<Func> pipeline) {
    return eachFunction(pipeline);
  }

  private static Pass<IrModule> inOneStep(Pass<Func> pass) {
    return eachFunction(pass).asOneStep();
  }

  private static ForEach<IrModule, Func> eachFunction(Pass<Func> pipeline) {
    return ForEach.of(
            "function", IrModule::functions, Func::name, pipeline, IrModule::withFunctions)
        .using(FunctionPass.TABLES);
  }
}
