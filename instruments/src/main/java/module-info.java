/** Instruments that time, print, check and limit passes. */
@SuppressWarnings("module") // The module that it exports to is built later.
module dev.flipbook.instruments {
  requires static org.jspecify;
  requires transitive dev.flipbook.pipeline;
  requires dev.flipbook.listing;
  requires dev.flipbook.text;
  requires jdk.management;

  exports dev.flipbook.instruments;
  exports dev.flipbook.instruments.bisect;

  // A native build is a target of the search.
  exports dev.flipbook.instruments.bisect.trial to
      dev.flipbook.hosts.natives;

  provides dev.flipbook.pipeline.FlagProvider with
      dev.flipbook.instruments.bisect.BisectFlags.Provider,
      dev.flipbook.instruments.internal.InstrumentFlags;
}
