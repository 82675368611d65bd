package dev.flipbook.pipeline.internal.step;

/**
 * Makes a runaway recursion of passes overflow the stack before a step begins, and not inside a
 * hook. An instrument that overflowed halfway through a hook would miss the step's ending.
 */
final class StackRoom {
  /** Steps nested less deeply than this are ordinary, and don't pay for the check. */
  private static final int CHECKED_DEPTH = 32;

  /** At least 16 KB when compiled, which is several times what our own hooks use. */
  private static final int FRAMES = 256;

  private StackRoom() {}

  /** Throws {@link StackOverflowError} if steps are deeply nested and the stack is nearly full. */
  static void check(int depth) {
    if (depth >= CHECKED_DEPTH && descend(FRAMES, 1, 2, 3, 4, 5, 6, 7, 8) == 0) {
      throw new AssertionError("the result is used only so that the JIT keeps the calls");
    }
  }

  /** The arguments are needed after the call, so each frame has to hold them. */
  private static long descend(
      int left, long a, long b, long c, long d, long e, long f, long g, long h) {
    return left == 0
        ? 1
        : descend(left - 1, b, c, d, e, f, g, h, a + left) | a | b | c | d | e | f | g | h;
  }
}
