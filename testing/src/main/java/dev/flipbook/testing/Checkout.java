package dev.flipbook.testing;

import java.nio.file.Path;

/** Places in the project's checkout. */
public final class Checkout {
  private Checkout() {}

  /** Resolves a path against the project's root. */
  public static Path path(String relative) {
    return Path.of(System.getProperty("flipbook.root", "."))
        .resolve(relative)
        .toAbsolutePath()
        .normalize();
  }
}
