/** Runs test files from JUnit 5, checks each step, and keeps the dump of a test that fails. */
module dev.flipbook.junit {
  requires static org.jspecify;
  requires transitive dev.flipbook.pipeline;
  requires transitive org.junit.jupiter.api;
  requires dev.flipbook.driver;
  requires dev.flipbook.dump;
  requires dev.flipbook.read;
  requires dev.flipbook.viewer;
  requires dev.flipbook.instruments;
  requires dev.flipbook.text;

  exports dev.flipbook.junit;
}
