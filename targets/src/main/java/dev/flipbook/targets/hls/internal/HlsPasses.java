package dev.flipbook.targets.hls.internal;

import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassProvider;
import dev.flipbook.targets.hls.Profiler;
import dev.flipbook.targets.hls.SynthesisConfig;
import dev.flipbook.targets.hls.Synthesizer;
import java.util.List;
import java.util.ServiceLoader;

/** Offers the pass {@code hls-profile}, which annotates tasks with estimates, by name. */
public final class HlsPasses implements PassProvider<IrModule> {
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
