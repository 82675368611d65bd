/** Writes dumps of the IR and reproducers of failed steps, and replays those. */
@SuppressWarnings("module") // The modules that it exports to are built later.
module dev.flipbook.dump {
  requires static org.jspecify;
  requires transitive dev.flipbook.pipeline;
  requires dev.flipbook.text;
  requires dev.flipbook.instruments;
  requires com.grack.nanojson;

  exports dev.flipbook.dump;
  exports dev.flipbook.dump.replay;

  // The reader shares the layout, and the extension removes the dump of a test that passed.
  exports dev.flipbook.dump.internal to
      dev.flipbook.read,
      dev.flipbook.junit;

  uses dev.flipbook.pipeline.IrAdapter;
  uses dev.flipbook.pipeline.PassPlugin;

  provides dev.flipbook.pipeline.FlagProvider with
      dev.flipbook.dump.internal.flags.DumpFlags;
}
