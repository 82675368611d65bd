package dev.flipbook.targets.device;

import java.util.Locale;

/** What kind of processor a device is. Where several devices match, the earliest type here wins. */
public enum DeviceType {
  /** A graphics processor. */
  GPU,
  /** The machine's own processor, through a driver. */
  CPU,
  /** Any other device that a driver offers. */
  ACCELERATOR,
  /** The interpreter. */
  HOST;

  /** Returns the name in a filter. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
