/** Reads a recorded run, from a dump or a compiler's log, and answers queries about it. */
@SuppressWarnings("module") // The modules that it exports to are built later.
module dev.flipbook.read {
  requires static org.jspecify;
  requires transitive dev.flipbook.pipeline;
  requires dev.flipbook.text;
  requires dev.flipbook.listing;
  requires dev.flipbook.dump;
  requires com.fasterxml.jackson.databind;
  requires com.google.common;
  requires org.yaml.snakeyaml;

  exports dev.flipbook.dump.read;
  exports dev.flipbook.dump.read.format;

  // The page holds the model of a run, and what the queries make of it.
  exports dev.flipbook.dump.read.internal.model to
      dev.flipbook.viewer;
  exports dev.flipbook.dump.read.internal.query to
      dev.flipbook.viewer;

  // The command line and the page show the comparison of two builds.
  exports dev.flipbook.dump.read.internal.build to
      dev.flipbook.cli,
      dev.flipbook.viewer;

  opens dev.flipbook.dump.read.internal.format.flipbook to
      com.fasterxml.jackson.databind;

  uses dev.flipbook.dump.read.format.LogFormat;
}
