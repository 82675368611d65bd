/** Runs forked JMH on each step of a pipeline, with the input that the step really gets. */
module dev.flipbook.benchmarks {
  requires static org.jspecify;
  requires transitive dev.flipbook.pipeline;
  requires dev.flipbook.text;
  requires dev.flipbook.instruments;
  requires com.fasterxml.jackson.databind;
  requires jdk.jfr;
  requires jdk.management;
  // For JMH, which has no descriptor to ask for it.
  requires jdk.unsupported;

  exports dev.flipbook.benchmarks;
}
