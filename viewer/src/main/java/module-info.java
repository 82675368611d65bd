/** Makes one HTML page on which to flip through a run. */
module dev.flipbook.viewer {
  requires static org.jspecify;
  requires transitive dev.flipbook.read;
  requires dev.flipbook.text;
  requires dev.flipbook.listing;
  requires com.google.common;

  exports dev.flipbook.viewer;
}
