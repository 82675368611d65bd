/** The command line, which turns flags into library calls. */
module dev.flipbook.cli {
  requires static org.jspecify;
  requires dev.flipbook.benchmarks;
  requires dev.flipbook.driver;
  requires dev.flipbook.dump;
  requires dev.flipbook.read;
  requires dev.flipbook.viewer;
  requires dev.flipbook.frontend;
  requires dev.flipbook.hosts.natives;
  requires dev.flipbook.instruments;
  requires dev.flipbook.passes;
  requires dev.flipbook.targets;
  requires dev.flipbook.text;
  requires dev.flipbook.trace;
  requires info.picocli;

  exports dev.flipbook.cli;

  provides dev.flipbook.pipeline.PassProvider with
      dev.flipbook.cli.SmallIr.Provider;

  opens dev.flipbook.cli to
      info.picocli;
}
