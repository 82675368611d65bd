package dev.flipbook.targets.device;

/** The argument for a {@code __local} pointer: so many bytes for each work-group. */
public record LocalMemory(long bytes) {
  /** Checks that the size is positive. */
  public LocalMemory {
    if (bytes < 1) {
      throw new IllegalArgumentException("local memory needs at least one byte, not " + bytes);
    }
  }
}
