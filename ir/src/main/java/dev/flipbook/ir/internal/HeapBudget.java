package dev.flipbook.ir.internal;

import dev.flipbook.pipeline.InputException;

/**
 * Refuses input whose tree would not fit the heap. Left to itself, the collector would struggle for
 * minutes before it gave up.
 */
public final class HeapBudget {
  /** What lives long must fit the old generation, which is two thirds of the heap. */
  private final long available = Runtime.getRuntime().maxMemory() / 3 * 2;

  private long spent;

  /**
   * Takes about this many more bytes.
   *
   * @param share how much of the file has been paid for with these, over 0 and up to 1
   * @throws InputException if there are not so many left
   */
  public void spend(long bytes, String origin, double share) {
    spent += bytes;
    if (spent > available) {
      throw new InputException(
          origin
              + ": is too large for this heap of "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB; give the JVM about -Xmx"
              + ((long) (2 * spent / share) >> 20)
              + "m");
    }
  }
}
