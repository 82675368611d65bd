/** Writes the IR after each step to a directory, and reads such runs back. */
@SuppressWarnings("module") // The module that it exports to is built later.
module dev.flipbook.dump {
  requires static org.jspecify;
  requires transitive dev.flipbook.pipeline;
  requires dev.flipbook.text;
  requires dev.flipbook.instruments;
  requires com.fasterxml.jackson.databind;
  requires com.google.common;

  exports dev.flipbook.dump;
  exports dev.flipbook.dump.read;
  exports dev.flipbook.dump.read.format;
  exports dev.flipbook.dump.replay;

  // The extension removes the dump of a test that passed.
  exports dev.flipbook.dump.internal to
      dev.flipbook.junit;

  opens dev.flipbook.dump.read.internal.format.flipbook to
      com.fasterxml.jackson.databind;
  opens dev.flipbook.dump.internal.replay to
      com.fasterxml.jackson.databind;

  uses dev.flipbook.dump.read.format.LogFormat;
  uses dev.flipbook.pipeline.IrAdapter;

  provides dev.flipbook.pipeline.FlagProvider with
      dev.flipbook.dump.internal.flags.DumpFlags;
}
