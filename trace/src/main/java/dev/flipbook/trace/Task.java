package dev.flipbook.trace;

/** A task that {@link Domain#task} began, and that lasts until it is closed. */
public final class Task implements AutoCloseable {
  private final TaskStack stack;
  private final TaskStack.Frame frame;
  private boolean closed;

  Task(TaskStack stack, TaskStack.Frame frame) {
    this.stack = stack;
    this.frame = frame;
  }

  /**
   * Ends the task. Closing twice is harmless.
   *
   * @throws IllegalStateException on another thread than the one that began it
   */
  @Override
  public void close() {
    if (!closed) {
      stack.close(frame);
      closed = true;
    }
  }
}
