package dev.flipbook.targets.device;

import java.util.Locale;
import java.util.Optional;

/** How a device is reached. No device has {@link #LEVEL_ZERO} or {@link #CUDA} for now. */
public enum Backend {
  OPENCL,
  LEVEL_ZERO,
  CUDA,
  /** The interpreter. */
  HOST;

  /** Returns the backend that a filter spells this way. */
  public static Optional<Backend> named(String name) {
    return Filter.constant(values(), name.equalsIgnoreCase("level0") ? "level_zero" : name);
  }

  /** Returns the name in a filter. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
