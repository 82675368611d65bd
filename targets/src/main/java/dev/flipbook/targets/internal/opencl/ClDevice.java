package dev.flipbook.targets.internal.opencl;

import dev.flipbook.targets.internal.backend.Driver;
import dev.flipbook.targets.internal.backend.Timeline;

/** An OpenCL device, and what its driver says of it. */
record ClDevice(long platform, long id) implements Driver.Device {
  private static final int TYPE = 0x1000;
  private static final int COMPUTE_UNITS = 0x1002;
  private static final int LARGEST_ALLOCATION = 0x1010;
  private static final int FLOAT_ABILITIES = 0x101B;
  private static final int LOCAL_BYTES = 0x1023;
  private static final int NAME = 0x102B;
  private static final int VENDOR = 0x102C;
  private static final int DRIVER = 0x102D;
  private static final int CPU = 1 << 1;
  private static final int GPU = 1 << 2;
  private static final int SUBNORMALS = 1 << 0;
  private static final int ROUNDS_DIVISION = 1 << 7;

  @Override
  public String type() {
    long type = number(TYPE);
    return (type & GPU) != 0 ? "GPU" : (type & CPU) != 0 ? "CPU" : "ACCELERATOR";
  }

  @Override
  public String name() {
    return text(NAME);
  }

  @Override
  public String vendor() {
    return text(VENDOR);
  }

  @Override
  public String driver() {
    return text(DRIVER);
  }

  @Override
  public int computeUnits() {
    return (int) number(COMPUTE_UNITS);
  }

  @Override
  public Driver.Queue open(Timeline timeline) {
    return new ClQueue(this, timeline);
  }

  long largestAllocation() {
    return number(LARGEST_ALLOCATION);
  }

  long localBytes() {
    return number(LOCAL_BYTES);
  }

  boolean roundsFloatDivision() {
    return (number(FLOAT_ABILITIES) & ROUNDS_DIVISION) != 0;
  }

  boolean hasSubnormalFloats() {
    return (number(FLOAT_ABILITIES) & SUBNORMALS) != 0;
  }

  private String text(int key) {
    return Cl.text((room, value, size) -> Cl.clGetDeviceInfo(id, key, room, value, size));
  }

  private long number(int key) {
    return Cl.number((room, value, size) -> Cl.clGetDeviceInfo(id, key, room, value, size));
  }
}
