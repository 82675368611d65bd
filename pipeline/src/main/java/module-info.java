/** Passes, groups, the context and the instrument interface. Knows no IR. */
@SuppressWarnings({"module"})
module dev.flipbook.pipeline {
  requires static org.jspecify;

  exports dev.flipbook.pipeline;
  exports dev.flipbook.pipeline.internal to
      dev.flipbook.instruments,
      dev.flipbook.dump,
      dev.flipbook.trace,
      dev.flipbook.ir,
      dev.flipbook.frontend,
      dev.flipbook.passes,
      dev.flipbook.targets,
      dev.flipbook.benchmarks;

  uses dev.flipbook.pipeline.IrAdapter;
  uses dev.flipbook.pipeline.FlagProvider;
  uses dev.flipbook.pipeline.PassProvider;
}
