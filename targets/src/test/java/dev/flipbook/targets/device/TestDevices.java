package dev.flipbook.targets.device;

import dev.flipbook.frontend.JavaFrontend;
import dev.flipbook.ir.IrModule;
import dev.flipbook.testing.Installed;

/** The queues that tests run on. */
final class TestDevices {
  private TestDevices() {}

  static DeviceQueue queue(String filter) {
    Installed.require(
        !Devices.list(filter).isEmpty(),
        "no OpenCL driver for the processor, such as PoCL, is installed");
    return Devices.select(filter).queue();
  }

  static DeviceQueue openCl() {
    return queue("opencl:cpu");
  }

  static IrModule compile(String methods) {
    return JavaFrontend.compile("class T {" + methods + "}", "T.java").module();
  }
}
