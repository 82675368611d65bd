package dev.flipbook.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.opentest4j.TestAbortedException;

/**
 * Finds what a test needs from the machine. When it is missing the test is skipped with the reason,
 * or fails if {@code FLIPBOOK_REQUIRE_TOOLS} is set, as it is in CI.
 */
public final class Installed {
  private Installed() {}

  /** Returns the first of these programs that is on the {@code PATH}. */
  public static Path program(String... names) {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    for (String name : names) {
      for (String directory : path.split(File.pathSeparator, -1)) {
        Path candidate = Path.of(directory, name);
        if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
          return candidate;
        }
      }
    }
    throw missing(String.join(" or ", names) + " is not on the PATH");
  }

  /** Returns the archive of the running JDK's sources. */
  public static Path jdkSources() {
    Path archive = Path.of(System.getProperty("java.home"), "lib", "src.zip");
    require(Files.isRegularFile(archive), "the JDK's sources are not installed");
    return archive;
  }

  /** Goes on only if something the test needs is {@code present}. */
  public static void require(boolean present, String reasonIfNot) {
    if (!present) {
      throw missing(reasonIfNot);
    }
  }

  private static RuntimeException missing(String reason) {
    return LongTests.areOn() ? new IllegalStateException(reason) : skipped(reason);
  }

  static TestAbortedException skipped(String reason) {
    System.err.println("skipped: " + reason);
    return new TestAbortedException(reason);
  }
}
