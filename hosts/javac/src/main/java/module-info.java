/** Watches the phases of javac, as a compiler plugin. */
module dev.flipbook.hosts.javac {
  requires static org.jspecify;
  requires dev.flipbook.pipeline;
  requires dev.flipbook.text;
  requires jdk.compiler;

  provides com.sun.source.util.Plugin with
      dev.flipbook.hosts.javac.FlipbookPlugin;
}
