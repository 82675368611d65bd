package dev.flipbook.passes;

import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.Fixpoint;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassProvider;
import dev.flipbook.pipeline.Sequential;
import java.util.List;
import java.util.ServiceLoader;

/** The optimizations of the small IR, and the {@code -O} pipelines. */
public final class Passes implements PassProvider<IrModule> {
  public static final Pass<IrModule> CONST_FOLD = ConstFold.PASS;
  public static final Pass<IrModule> SIMPLIFY = Simplify.PASS;
  public static final Pass<IrModule> CSE = Cse.PASS;
  public static final Pass<IrModule> DCE = Dce.PASS;
  public static final Pass<IrModule> INLINE = Inline.PASS;
  public static final Pass<IrModule> LICM = Licm.PASS;
  public static final Pass<IrModule> UNROLL = Unroll.PASS;
  public static final Pass<IrModule> STRENGTH_REDUCE = StrengthReduce.PASS;

  // Each of these makes work for the others. The first three leave what is dead to the last.
  private static final Pass<IrModule> CLEANUP =
      Fixpoint.of("cleanup", CONST_FOLD, SIMPLIFY, CSE, DCE);

  private static final List<Pass<IrModule>> PIPELINES =
      List.of(
          Sequential.of("O0", List.of()),
          Sequential.of("O1", CONST_FOLD, SIMPLIFY, CSE, DCE),
          Sequential.of(
              "O2",
              INLINE, // First, so that the rest see the arguments.
              CLEANUP,
              LICM,
              STRENGTH_REDUCE, // After licm, which puts strides outside their loops.
              CSE, // Hoisted code meets its like.
              DCE),
          Sequential.of(
              "O3",
              INLINE.with("threshold", "120"),
              CLEANUP, // Before unroll, which needs to see counters and their bounds.
              LICM,
              UNROLL,
              CLEANUP, // Before strength-reduce, whose shifts hide what simplify looks for.
              STRENGTH_REDUCE,
              CSE,
              DCE));

  /** Makes the provider, for {@link ServiceLoader}. */
  public Passes() {}

  /**
   * Returns the pipeline for {@code -O0} to {@code -O3}.
   *
   * @throws IllegalArgumentException for any other level
   */
  public static Pass<IrModule> pipeline(int level) {
    if (level < 0 || level >= PIPELINES.size()) {
      throw new IllegalArgumentException("expected a level from 0 to 3, found " + level);
    }
    return PIPELINES.get(level);
  }

  @Override
  public Class<IrModule> type() {
    return IrModule.class;
  }

  @Override
  public List<Pass<IrModule>> passes() {
    return List.of(CONST_FOLD, SIMPLIFY, CSE, DCE, INLINE, LICM, UNROLL, STRENGTH_REDUCE);
  }
}
