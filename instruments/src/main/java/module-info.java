/** Instruments that time, print, check and limit passes. */
module dev.flipbook.instruments {
  requires static org.jspecify;
  requires transitive dev.flipbook.pipeline;
  requires dev.flipbook.listing;
  requires dev.flipbook.text;
  requires jdk.management;

  exports dev.flipbook.instruments;
  exports dev.flipbook.instruments.bisect;

  provides dev.flipbook.pipeline.FlagProvider with
      dev.flipbook.instruments.bisect.BisectFlags.Provider,
      dev.flipbook.instruments.internal.InstrumentFlags;
}
