/** Watches the body transforms of Soot, which may be on the class path or the module path. */
module dev.flipbook.hosts.soot {
  requires static org.jspecify;
  requires transitive dev.flipbook.pipeline;

  exports dev.flipbook.hosts.soot;

  provides dev.flipbook.pipeline.IrAdapter with
      dev.flipbook.hosts.soot.internal.BodyAdapter;
}
