package dev.flipbook.testing;

import org.opentest4j.TestAbortedException;

/**
 * Keeps {@code mvn verify} short. A test that takes ten seconds or so runs only if {@code
 * FLIPBOOK_REQUIRE_TOOLS} is set, as it is in CI.
 */
public final class LongTests {
  private LongTests() {}

  /** Returns whether every test is to run, at its full size. */
  public static boolean areOn() {
    return System.getenv("FLIPBOOK_REQUIRE_TOOLS") != null;
  }

  /** Skips the calling test, with the reason, unless the long tests are on. */
  public static void require() {
    if (!areOn()) {
      throw Installed.skipped("this is a long test, which FLIPBOOK_REQUIRE_TOOLS turns on");
    }
  }

  /** Skips a test that would take CI past its limit, unless it is asked for. */
  public static void requireSlowest() {
    if (System.getenv("FLIPBOOK_SLOWEST_TESTS") == null) {
      throw new TestAbortedException("it takes minutes; set FLIPBOOK_SLOWEST_TESTS");
    }
  }
}
