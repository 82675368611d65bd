package dev.flipbook.pipeline;

/** Closes a context when the JVM exits. */
final class ExitHook {
  private final Thread thread;

  ExitHook(PassContext context) {
    thread = new Thread(() -> close(context), "flipbook-exit");
    try {
      Runtime.getRuntime().addShutdownHook(thread);
    } catch (IllegalStateException exiting) {
      context.warn("the JVM is already exiting, so reports that are due at exit are not written");
    }
  }

  void cancel() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException exiting) {
      // The hook is running, and closing twice is harmless.
    }
  }

  private static void close(PassContext context) {
    try {
      context.close();
    } catch (FlipbookException e) {
      System.err.println("error: " + e.getMessage());
    }
  }
}
