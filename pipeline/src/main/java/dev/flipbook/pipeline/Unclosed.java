package dev.flipbook.pipeline;

import org.jspecify.annotations.Nullable;

/** Warns at exit of watched contexts that are still open, whose reports would silently be lost. */
final class Unclosed {
  private static int count;

  /** There only while it is needed, since a hook keeps its class loader alive. */
  private static @Nullable Thread hook;

  private Unclosed() {}

  static synchronized void opened() {
    if (count++ == 0) {
      hook = new Thread(Unclosed::warn, "flipbook-unclosed");
      try {
        Runtime.getRuntime().addShutdownHook(hook);
      } catch (IllegalStateException exiting) {
        hook = null;
      }
    }
  }

  static synchronized void closed() {
    if (--count == 0 && hook != null) {
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException exiting) {
        // Too late to keep it from running.
      }
      hook = null;
    }
  }

  private static synchronized void warn() {
    if (count > 0) {
      System.err.println(
          "warning: a PassContext is still open at exit, so its instruments' files and reports may be incomplete; close it, or make it with closeAtExit()");
    }
  }
}
