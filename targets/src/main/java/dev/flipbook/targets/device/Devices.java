package dev.flipbook.targets.device;

import dev.flipbook.targets.internal.opencl.ClDevice;
import dev.flipbook.targets.internal.opencl.ClPlatform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Finds devices. Drivers are loaded at the first question that needs them. The host device, which
 * is the interpreter, is always there, and comes last.
 */
public final class Devices {
  private Devices() {}

  private static final class Found {
    static final List<Platform> PLATFORMS = discover();

    private static List<Platform> discover() {
      List<Platform> platforms = new ArrayList<>();
      Map<DeviceType, Integer> counts = new HashMap<>();
      for (ClPlatform platform : ClPlatform.discover()) {
        List<Device> devices = new ArrayList<>();
        for (ClDevice device : platform.devices()) {
          DeviceType type = DeviceType.valueOf(device.type());
          int index = counts.merge(type, 1, Integer::sum) - 1;
          devices.add(
              new Device(
                  device,
                  type,
                  index,
                  device.name(),
                  device.vendor(),
                  device.driver(),
                  device.computeUnits()));
        }
        platforms.add(
            new Platform(
                platform.name(), platform.version(), platform.vendor(), Backend.OPENCL, devices));
      }
      platforms.add(Platform.HOST);
      return List.copyOf(platforms);
    }
  }

  /** Returns every platform. */
  public static List<Platform> platforms() {
    return Found.PLATFORMS;
  }

  /**
   * Returns the platforms that have devices which match a filter, each with only those devices.
   *
   * @throws QueueCreationException if the filter is malformed
   */
  public static List<Platform> platforms(String filter) {
    List<Device> wanted = matching(filter);
    return platforms().stream()
        .map(platform -> platform.only(wanted))
        .filter(platform -> !platform.devices().isEmpty())
        .toList();
  }

  /** Returns every device. */
  public static List<Device> all() {
    return platforms().stream().flatMap(platform -> platform.devices().stream()).toList();
  }

  /** Returns the devices of a backend. */
  public static List<Device> list(Backend backend) {
    return new Filter(backend, null, null).devices();
  }

  /** Returns the devices of a type. */
  public static List<Device> list(DeviceType type) {
    return new Filter(null, type, null).devices();
  }

  /** Returns the devices of a backend and a type. */
  public static List<Device> list(Backend backend, DeviceType type) {
    return new Filter(backend, type, null).devices();
  }

  /**
   * Returns the devices of a backend and a type, each spelled as in a filter or {@code all}.
   *
   * @throws IllegalArgumentException if a name is unknown
   */
  public static List<Device> list(String backend, String type) {
    return new Filter(
            backend.equals("all")
                ? null
                : Backend.named(backend)
                    .orElseThrow(() -> unknown("backend", backend, Backend.values())),
            type.equals("all")
                ? null
                : DeviceType.named(type)
                    .orElseThrow(() -> unknown("device type", type, DeviceType.values())),
            null)
        .devices();
  }

  /** Returns how many devices {@link #list(Backend, DeviceType)} finds. */
  public static int count(Backend backend, DeviceType type) {
    return list(backend, type).size();
  }

  /** Returns how many devices {@link #list(String, String)} finds. */
  public static int count(String backend, String type) {
    return list(backend, type).size();
  }

  /** Returns whether there is a device of a type. */
  public static boolean has(DeviceType type) {
    return !list(type).isEmpty();
  }

  /**
   * Returns the devices that a filter such as {@code opencl:gpu,cpu} matches.
   *
   * @throws QueueCreationException if the filter is malformed
   */
  public static List<Device> matching(String filter) {
    return Filter.match(filter);
  }

  /** Returns the best device: see {@link DeviceType}. */
  public static Device selectDefault() {
    return best(all()).orElseThrow();
  }

  /**
   * Returns the first device of a type.
   *
   * @throws QueueCreationException if there is none
   */
  public static Device select(DeviceType type) {
    return select(type.toString());
  }

  /**
   * Returns the best device that a filter matches.
   *
   * @throws QueueCreationException if the filter is malformed, or matches nothing
   */
  public static Device select(String filter) {
    return best(matching(filter))
        .orElseThrow(
            () ->
                new QueueCreationException(
                    "no device matches '"
                        + filter
                        + "'. The devices are:"
                        + all().stream()
                            .map(device -> "\n  " + device)
                            .collect(Collectors.joining()),
                    null));
  }

  /**
   * Lists platforms as text.
   *
   * @param verbosity 0 for their names, 1 for their facts too, 2 for their devices' as well
   */
  public static String describe(List<Platform> platforms, int verbosity) {
    StringBuilder text = new StringBuilder();
    for (Platform platform : platforms) {
      text.append(platform.name()).append('\n');
      if (verbosity >= 1) {
        text.append("  Version  " + platform.version() + "\n")
            .append("  Vendor   " + platform.vendor() + "\n")
            .append("  Backend  " + platform.backend() + "\n")
            .append("  Devices  " + platform.devices().size() + "\n");
      }
      for (Device device : verbosity >= 2 ? platform.devices() : List.<Device>of()) {
        text.append("    " + device.name() + "\n")
            .append("      Driver  " + device.driver() + "\n")
            .append("      Type    " + device.type() + "\n")
            .append("      Filter  " + device.filterString() + "\n");
      }
    }
    return text.toString();
  }

  private static Optional<Device> best(List<Device> devices) {
    return devices.stream().min(Comparator.comparing(Device::type));
  }

  private static IllegalArgumentException unknown(String what, String name, Object[] known) {
    return new IllegalArgumentException(
        "there is no " + what + " '" + name + "': expected all or one of " + List.of(known));
  }
}
