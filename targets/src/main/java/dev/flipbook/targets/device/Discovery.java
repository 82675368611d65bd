package dev.flipbook.targets.device;

import dev.flipbook.targets.internal.opencl.ClDevice;
import dev.flipbook.targets.internal.opencl.ClPlatform;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The machine's platforms. The first use of this class loads the drivers. */
final class Discovery {
  static final List<Platform> PLATFORMS = discover();

  private Discovery() {}

  private static List<Platform> discover() {
    List<Platform> platforms = new ArrayList<>();
    Map<DeviceType, Integer> counts = new EnumMap<>(DeviceType.class);
    for (ClPlatform platform : ClPlatform.discover()) {
      List<Device> devices = new ArrayList<>();
      for (ClDevice device : platform.devices()) {
        DeviceType type = DeviceType.valueOf(device.type());
        devices.add(new Device(device, type, counts.merge(type, 1, Integer::sum) - 1));
      }
      platforms.add(
          new Platform(
              platform.name(), platform.version(), platform.vendor(), Backend.OPENCL, devices));
    }
    platforms.add(Platform.HOST);
    return List.copyOf(platforms);
  }
}
