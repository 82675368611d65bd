package dev.flipbook.targets.device;

import java.util.List;

/** A driver with its devices. The interpreter is one too. */
public final class Platform {
  static final Platform HOST =
      new Platform(
          "Flipbook host",
          Device.HOST.driverVersion(),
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

  /**
   * Returns what {@code flipbook devices} prints for it.
   *
   * @param verbosity 0 for its name, 1 for its facts too, 2 for its devices' as well
   */
  public String render(int verbosity) {
    StringBuilder text = new StringBuilder(name).append('\n');
    if (verbosity >= 1) {
      text.append("  Version  " + version + "\n")
          .append("  Vendor   " + vendor + "\n")
          .append("  Backend  " + backend + "\n")
          .append("  Devices  " + devices.size() + "\n");
    }
    for (Device device : verbosity >= 2 ? devices : List.<Device>of()) {
      text.append("    " + device.name() + "\n")
          .append("      Driver  " + device.driverVersion() + "\n")
          .append("      Type    " + device.type() + "\n")
          .append("      Filter  " + device.filter() + "\n");
    }
    return text.toString();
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
