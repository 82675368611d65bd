/** Runs pipelines and test files on any IR, for the command line and for JUnit. Not API. */
@SuppressWarnings("module")
module dev.flipbook.driver {
  requires static org.jspecify;
  requires dev.flipbook.pipeline;
  requires dev.flipbook.text;
  requires info.picocli;

  exports dev.flipbook.driver to
      dev.flipbook.cli,
      dev.flipbook.junit;

  uses dev.flipbook.pipeline.IrAdapter;
  uses dev.flipbook.pipeline.PassPlugin;
  uses dev.flipbook.pipeline.PassProvider;

  opens dev.flipbook.driver to
      info.picocli;
}
