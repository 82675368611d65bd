package dev.flipbook.targets.device;

import java.util.Locale;
import java.util.Optional;

/** What kind of processor a device is. Where several devices match, the earliest type here wins. */
public enum DeviceType {
  GPU,
  CPU,
  ACCELERATOR,
  /** The interpreter. */
  HOST;

  /** Returns the type that a filter spells this way. */
  public static Optional<DeviceType> named(String name) {
    return Filter.constant(values(), name.equalsIgnoreCase("host_device") ? "host" : name);
  }

  /** Returns the name in a filter. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
