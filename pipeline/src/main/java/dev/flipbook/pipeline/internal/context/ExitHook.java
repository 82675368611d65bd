package dev.flipbook.pipeline.internal.context;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.internal.Controls;
import org.jspecify.annotations.Nullable;

/** Work for the JVM's exit: closing a context, or warning of those that nobody closed. */
final class ExitHook {
  private static int unclosed;

  /** There only while it is needed, since a hook keeps its class loader alive. */
  private static @Nullable ExitHook warning;

  private final Thread thread;

  private ExitHook(Thread thread) {
    this.thread = thread;
  }

  /** Returns null if the JVM is already exiting. */
  private static @Nullable ExitHook add(String name, Runnable work) {
    try {
      ExitHook hook = new ExitHook(new Thread(work, name));
      Runtime.getRuntime().addShutdownHook(hook.thread);
      return hook;
    } catch (IllegalStateException exiting) {
      return null;
    }
  }

  /** Withdraws the work, unless the exit has begun. The work must bear running after this. */
  void cancel() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException exiting) {
      // It is running already.
    }
  }

  static @Nullable ExitHook closing(PassContext context) {
    ExitHook hook = add("flipbook-exit", () -> close(context));
    if (hook == null) {
      context.warn("the JVM is already exiting, so reports that are due at exit are not written");
    }
    return hook;
  }

  private static void close(PassContext context) {
    try {
      context.close();
    } catch (FlipbookException e) {
      System.err.println(Controls.escaped("error: " + e.getMessage()));
    }
  }

  /** Notes a context whose reports would be lost if it were still open at exit. */
  static synchronized void opened() {
    if (unclosed++ == 0) {
      warning = add("flipbook-unclosed", ExitHook::warn);
    }
  }

  static synchronized void closed() {
    if (--unclosed == 0 && warning != null) {
      warning.cancel();
      warning = null;
    }
  }

  private static synchronized void warn() {
    if (unclosed > 0) {
      Warnings.toStandardError(
          "a PassContext is still open at exit, so its instruments' files and reports may be incomplete; close it, or make it with closeAtExit()");
    }
  }
}
