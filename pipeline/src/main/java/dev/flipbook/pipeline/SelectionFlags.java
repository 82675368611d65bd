package dev.flipbook.pipeline;

import java.util.List;

/** The flags that need no instrument. */
final class SelectionFlags implements FlagProvider {
  @Override
  public List<Flag> flags() {
    return List.of(
        Flag.of("disable", "PASS", "Turn off a pass, or one occurrence such as dce#2."),
        Flag.of("require", "PASS", "Turn on a pass, whatever its level."),
        Flag.of(
            "unit", "REGEX", "Print and dump only the functions or units with a matching name."),
        Flag.of("json", "Write reports as JSON."),
        Flag.of("check-instruments", "Fail if an instrument alters the IR."));
  }

  @Override
  public void configure(Flags flags, PassContext.Builder context) {
    flags.values("disable").forEach(context::disable);
    flags.values("require").forEach(context::require);
    if (flags.has("check-instruments")) {
      context.checkInstruments();
    }
  }
}
