package dev.flipbook.pipeline;

import org.jspecify.annotations.Nullable;

/** Warns at exit of watched contexts that are still open, whose reports would silently be lost. */
final class Unclosed {
  private static int count;

  /** There only while it is needed, since a hook keeps its class loader alive. */
  private static @Nullable ExitHook hook;

  private Unclosed() {}

  static synchronized void opened() {
    if (count++ == 0) {
      try {
        hook = new ExitHook("flipbook-unclosed", Unclosed::warn);
      } catch (IllegalStateException exiting) {
        hook = null;
      }
    }
  }

  static synchronized void closed() {
    if (--count == 0 && hook != null) {
      hook.cancel();
      hook = null;
    }
  }

  private static synchronized void warn() {
    if (count > 0) {
      Warnings.toStandardError(
          "a PassContext is still open at exit, so its instruments' files and reports may be incomplete; close it, or make it with closeAtExit()");
    }
  }
}
