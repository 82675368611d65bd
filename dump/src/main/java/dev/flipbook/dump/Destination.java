package dev.flipbook.dump;

import static java.util.Objects.requireNonNull;

import dev.flipbook.text.PathTemplate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The directory that a user named for dumps or reproducers, and how a run finds its own by it. */
final class Destination {
  private final Path template;

  // Without this, each of many runs with the same path would try all the earlier numbers again.
  private @Nullable Path lastWanted;
  private int lastNumber;

  /** Tries to take a directory for a run. */
  interface Claim {
    boolean tryAt(Path directory) throws IOException;
  }

  Destination(Path template) {
    this.template = requireNonNull(template);
  }

  Path template() {
    return template;
  }

  /** Returns the directory with {@code {name}} and {@code {pid}} filled in. */
  Path of(Optional<String> run) {
    return PathTemplate.fill(template, run);
  }

  /** Returns whether each name is meant to have a directory of its own. */
  boolean hasName() {
    return PathTemplate.hasName(template);
  }

  /**
   * Takes the first of {@code out}, {@code out.2}, {@code out.3} and so on that the claim accepts.
   */
  static Path firstFree(Path wanted, Claim claim) {
    return PathTemplate.numbered(wanted, freeNumber(wanted, 1, claim));
  }

  /** Does the same, but starts after the directory that it last gave for this path. */
  synchronized Path nextFree(Path wanted, Claim claim) {
    lastNumber = freeNumber(wanted, wanted.equals(lastWanted) ? lastNumber + 1 : 1, claim);
    lastWanted = wanted;
    return PathTemplate.numbered(wanted, lastNumber);
  }

  private static int freeNumber(Path wanted, int first, Claim claim) {
    for (int number = first; ; number++) {
      Path directory = PathTemplate.numbered(wanted, number);
      try {
        if (claim.tryAt(directory)) {
          return number;
        }
      } catch (IOException e) {
        throw new CannotWrite(directory, e);
      }
    }
  }
}
