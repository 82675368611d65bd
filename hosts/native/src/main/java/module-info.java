/**
 * Watches and bisects clang, GCC, rustc and the tools of LLVM and MLIR, for the command line. Not
 * API.
 */
@SuppressWarnings("module") // The module that it exports to is built later.
module dev.flipbook.hosts.natives {
  requires static org.jspecify;
  requires dev.flipbook.pipeline;
  requires dev.flipbook.text;
  requires dev.flipbook.listing;
  requires dev.flipbook.instruments;
  requires dev.flipbook.read;
  requires com.grack.nanojson;

  exports dev.flipbook.hosts.natives.bisect to
      dev.flipbook.cli;
  exports dev.flipbook.hosts.natives.compiler to
      dev.flipbook.cli;
  exports dev.flipbook.hosts.natives.reach to
      dev.flipbook.cli;
  exports dev.flipbook.hosts.natives.replay to
      dev.flipbook.cli;
  exports dev.flipbook.hosts.natives.watch to
      dev.flipbook.cli;
}
