package dev.flipbook.targets.internal.cuda;

/**
 * What decides which code a GPU can load.
 *
 * @param capability its compute capability, such as 90 for 9.0
 * @param driver the newest CUDA that its driver supports, such as 12040 for 12.4
 */
record Gpu(int capability, int driver) {
  /** Returns "12.4" for 12040. */
  static String versionName(int version) {
    return version / 1000 + "." + version % 1000 / 10;
  }

  @Override
  public String toString() {
    return "a GPU of compute capability "
        + (capability / 10 + "." + capability % 10)
        + " with a driver for CUDA "
        + versionName(driver);
  }
}
