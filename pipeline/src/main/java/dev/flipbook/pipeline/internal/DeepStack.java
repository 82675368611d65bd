package dev.flipbook.pipeline.internal;

/** Threads for parsers and passes, which recurse. */
public final class DeepStack {
  /** Far more than the deepest input within the limits needs. Only the used part costs memory. */
  private static final long BYTES = 256L << 20;

  private DeepStack() {}

  /** Starts a thread with a deep stack. */
  public static Thread start(String name, boolean daemon, Runnable work) {
    Thread thread = new Thread(null, work, name, BYTES);
    thread.setDaemon(daemon);
    thread.start();
    return thread;
  }
}
