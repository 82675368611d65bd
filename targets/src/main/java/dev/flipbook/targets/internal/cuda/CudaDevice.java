package dev.flipbook.targets.internal.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import dev.flipbook.targets.internal.backend.Driver;
import dev.flipbook.targets.internal.backend.Timeline;
import java.util.List;
import java.util.stream.IntStream;

/** One of NVIDIA's GPUs, and what its driver says of it. */
public final class CudaDevice implements Driver.Device {
  private static final String VENDOR = "NVIDIA Corporation";

  final int id;

  private CudaDevice(int id) {
    this.id = id;
  }

  /**
   * Asks NVIDIA's driver for its GPUs. With no driver, or none that starts, there is no platform.
   */
  public static List<Driver.Platform> discover() {
    if (!Cu.load()) {
      return List.of();
    }
    List<Driver.Device> devices =
        IntStream.range(0, Cu.number("cuDeviceGetCount", Cu::cuDeviceGetCount))
            .<Driver.Device>mapToObj(
                i -> new CudaDevice(Cu.number("cuDeviceGet", id -> Cu.cuDeviceGet(id, i))))
            .toList();
    return List.of(new Driver.Platform("NVIDIA CUDA", version(), VENDOR, devices));
  }

  private static String version() {
    return "CUDA " + Gpu.versionName(driverVersion());
  }

  private static int driverVersion() {
    return Cu.number("cuDriverGetVersion", Cu::cuDriverGetVersion);
  }

  @Override
  public String type() {
    return "GPU";
  }

  @Override
  public String name() {
    byte[] name = new byte[256];
    Cu.check(Cu.cuDeviceGetName(name, name.length, id), "cuDeviceGetName");
    return Native.toString(name, UTF_8);
  }

  @Override
  public String vendor() {
    return VENDOR;
  }

  @Override
  public String driver() {
    return version();
  }

  @Override
  public int computeUnits() {
    return attribute(Cu.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  }

  @Override
  public Driver.Queue open(Timeline timeline) {
    return new CudaQueue(this, timeline);
  }

  Gpu gpu() {
    int capability =
        10 * attribute(Cu.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
            + attribute(Cu.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    return new Gpu(capability, driverVersion());
  }

  int attribute(int key) {
    return Cu.number("cuDeviceGetAttribute", value -> Cu.cuDeviceGetAttribute(value, key, id));
  }
}
