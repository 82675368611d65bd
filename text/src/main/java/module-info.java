/** Text in and out, for Flipbook's own modules. Not API. */
@SuppressWarnings({"module", "requires-automatic"})
module dev.flipbook.text {
  requires static org.jspecify;
  requires dev.flipbook.pipeline;
  requires java.management;
  requires io.github.javadiffutils;
  requires org.apache.commons.io;

  exports dev.flipbook.text to
      dev.flipbook.instruments,
      dev.flipbook.listing,
      dev.flipbook.dump,
      dev.flipbook.read,
      dev.flipbook.viewer,
      dev.flipbook.trace,
      dev.flipbook.frontend,
      dev.flipbook.targets,
      dev.flipbook.benchmarks,
      dev.flipbook.driver,
      dev.flipbook.junit,
      dev.flipbook.hosts.javac,
      dev.flipbook.hosts.natives,
      dev.flipbook.cli;
}
