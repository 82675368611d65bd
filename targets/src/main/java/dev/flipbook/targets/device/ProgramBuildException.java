package dev.flipbook.targets.device;

import dev.flipbook.pipeline.FlipbookException;

/** A program could not be built for a device. The message ends with the driver's log. */
public final class ProgramBuildException extends FlipbookException {
  private static final long serialVersionUID = 1L;

  private final String log;

  ProgramBuildException(String subject, Device device, String cause, String log) {
    super(
        ("can't build " + subject + " for " + device.filter() + ": " + cause + "\n" + log).strip());
    this.log = log;
  }

  /** Returns what the driver's compiler said, which is empty if it was not asked. */
  public String log() {
    return log;
  }
}
