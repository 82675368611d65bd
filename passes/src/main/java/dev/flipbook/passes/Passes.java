package dev.flipbook.passes;

import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.Fixpoint;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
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

  private static final List<Pass<IrModule>> TABLE =
      List.of(
          INLINE, // -O2. First, so that the rest see the arguments.
          CLEANUP, // -O1. Before the loop passes, which need to see counters and their bounds.
          LICM, // -O2. Before unroll, which would copy what can be hoisted.
          UNROLL, // -O3.
          STRENGTH_REDUCE, // -O2. Late, because shifts hide what simplify looks for.
          CLEANUP); // -O1. Hoisted and copied code meets its like.

  private static final int HIGHEST_LEVEL = 3;

  /** Makes the provider, for {@link ServiceLoader}. */
  public Passes() {}

  /**
   * Returns the pipeline for every level. The context's {@linkplain PassContext.Builder#optLevel
   * level} decides which of its passes are on, so any of them can also be required.
   */
  public static Pass<IrModule> pipeline() {
    return Sequential.of("optimize", TABLE);
  }

  /**
   * Returns only the passes that are on at {@code -O0} to {@code -O3}. As always, they run in a
   * context of at least their level, and the default context's is 2.
   *
   * @throws IllegalArgumentException for any other level
   */
  public static Pass<IrModule> pipeline(int level) {
    if (level < 0 || level > HIGHEST_LEVEL) {
      throw new IllegalArgumentException("expected a level from 0 to 3, found " + level);
    }
    return Sequential.of(
        "O" + level, TABLE.stream().filter(entry -> levelOf(entry) <= level).toList());
  }

  private static int levelOf(Pass<IrModule> entry) {
    return entry.passes().stream().mapToInt(PassInfo::optLevel).min().orElseThrow();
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
