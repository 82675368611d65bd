/** What printed IR means, for Flipbook's own modules. Not API. */
@SuppressWarnings("module") // The modules that it exports to are built later.
module dev.flipbook.listing {
  requires static org.jspecify;
  requires transitive dev.flipbook.pipeline;
  requires dev.flipbook.text;

  exports dev.flipbook.listing to
      dev.flipbook.instruments,
      dev.flipbook.dump,
      dev.flipbook.read,
      dev.flipbook.viewer,
      dev.flipbook.driver,
      dev.flipbook.hosts.natives,
      dev.flipbook.cli;
  exports dev.flipbook.listing.syntax to
      dev.flipbook.instruments,
      dev.flipbook.dump,
      dev.flipbook.read,
      dev.flipbook.viewer,
      dev.flipbook.driver,
      dev.flipbook.hosts.natives,
      dev.flipbook.cli;
}
