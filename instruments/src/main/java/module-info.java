/** Instruments that time, print, check and limit passes. */
@SuppressWarnings({"module", "requires-automatic"})
module dev.flipbook.instruments {
  requires static org.jspecify;
  requires transitive dev.flipbook.pipeline;
  requires io.github.javadiffutils;
  requires jdk.management;

  exports dev.flipbook.instruments;
  exports dev.flipbook.instruments.internal to
      dev.flipbook.dump,
      dev.flipbook.benchmarks;

  provides dev.flipbook.pipeline.FlagProvider with
      dev.flipbook.instruments.internal.InstrumentFlags;
}
