/** Passes, groups, the context and the instrument interface. Knows no IR. */
@SuppressWarnings("module") // The module that it exports to is built later.
module dev.flipbook.pipeline {
  requires static org.jspecify;

  exports dev.flipbook.pipeline;

  // A dump compares texts itself, and must know as well when they prove nothing.
  exports dev.flipbook.pipeline.internal.ir to
      dev.flipbook.dump;

  uses dev.flipbook.pipeline.IrAdapter;
  uses dev.flipbook.pipeline.FlagProvider;
  uses dev.flipbook.pipeline.PassPlugin;
  uses dev.flipbook.pipeline.PassProvider;
}
