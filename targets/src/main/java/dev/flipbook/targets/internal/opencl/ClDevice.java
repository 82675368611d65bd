package dev.flipbook.targets.internal.opencl;

/** An OpenCL device, and what its driver says of it. */
public record ClDevice(long platform, long id) {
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
  private static final int ROUNDS_DIVISION = 1 << 7;

  /** Returns {@code CPU}, {@code GPU} or {@code ACCELERATOR}. */
  public String type() {
    long type = number(TYPE);
    return (type & GPU) != 0 ? "GPU" : (type & CPU) != 0 ? "CPU" : "ACCELERATOR";
  }

  public String name() {
    return text(NAME);
  }

  public String vendor() {
    return text(VENDOR);
  }

  public String driver() {
    return text(DRIVER);
  }

  public int computeUnits() {
    return (int) number(COMPUTE_UNITS);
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

  private String text(int key) {
    return Cl.text((room, value, size) -> Cl.clGetDeviceInfo(id, key, room, value, size));
  }

  private long number(int key) {
    return Cl.number((room, value, size) -> Cl.clGetDeviceInfo(id, key, room, value, size));
  }
}
