package dev.flipbook.text;

/** A status line on standard error that rewrites itself. It appears only on a terminal. */
public final class Progress implements AutoCloseable {
  private static final int WIDTH = 79;

  private final boolean shown = Terminal.ERR.isInteractive();

  /** Replaces the line. */
  public void show(String status) {
    if (shown) {
      String line = Labels.oneLine(status);
      Terminal.ERR.printUnescaped("\r\033[K" + line.substring(0, Math.min(WIDTH, line.length())));
    }
  }

  /** Erases the line. */
  @Override
  public void close() {
    show("");
  }
}
