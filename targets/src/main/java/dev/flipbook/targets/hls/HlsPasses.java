package dev.flipbook.targets.hls;

import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.PassProvider;
import java.util.List;
import java.util.ServiceLoader;

/** Offers the pass {@code hls-profile}, which annotates tasks with estimates, by name. */
public final class HlsPasses implements PassProvider<IrModule> {
  static final PassInfo INFO =
      PassInfo.of("hls-profile")
          .withDescription(
              "Annotates each task with its estimated cycles, DSPs and memory blocks.");

  /** For {@link ServiceLoader}. */
  public HlsPasses() {}

  @Override
  public Class<IrModule> type() {
    return IrModule.class;
  }

  @Override
  public List<Pass<IrModule>> passes() {
    return List.of(new Profiler(Synthesizer.estimate()).asPass(null, new SynthesisConfig()));
  }
}
