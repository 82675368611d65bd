package dev.flipbook.targets.device;

import java.util.List;

/** A driver with its devices. The interpreter is one too. */
public final class Platform {
  static final Platform HOST =
      new Platform(
          "Flipbook host",
          Device.HOST.driver(),
          Device.HOST.vendor(),
          Backend.HOST,
          List.of(Device.HOST));

  private final String name;
  private final String version;
  private final String vendor;
  private final Backend backend;
  private final List<Device> devices;

  Platform(String name, String version, String vendor, Backend backend, List<Device> devices) {
    this.name = name;
    this.version = version;
    this.vendor = vendor;
    this.backend = backend;
    this.devices = List.copyOf(devices);
  }

  /** Returns its name. */
  public String name() {
    return name;
  }

  /** Returns its version, as it words it. */
  public String version() {
    return version;
  }

  /** Returns who made it. */
  public String vendor() {
    return vendor;
  }

  /** Returns how its devices are reached. */
  public Backend backend() {
    return backend;
  }

  /** Returns its devices. */
  public List<Device> devices() {
    return devices;
  }

  Platform only(List<Device> wanted) {
    return new Platform(
        name, version, vendor, backend, devices.stream().filter(wanted::contains).toList());
  }

  @Override
  public String toString() {
    return name;
  }
}
