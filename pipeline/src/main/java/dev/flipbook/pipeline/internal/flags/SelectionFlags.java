package dev.flipbook.pipeline.internal.flags;

import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.FlagProvider;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.internal.context.RunPicker;
import dev.flipbook.pipeline.internal.step.AnalysisCheck;
import java.util.List;

/** The flags that the manager serves by itself. */
public final class SelectionFlags implements FlagProvider {
  @Override
  public List<Flag> flags() {
    return List.of(
        Flag.of("disable", "PASS", "Turn off a pass, or some of its steps: dce#2, dce@main."),
        Flag.of("require", "PASS", "Turn on a pass, whatever its level."),
        Flag.of(
            "unit", "REGEX", "Print and dump only the functions or units with a matching name."),
        Flag.of(
            "attach",
            "WHAT",
            "For watch and bisect: attach to a compiler by its name, a profile's file or TYPE#METHOD."),
        // Set by flipbook watch. Like attach, it reaches programs that have only this module.
        Flag.of("watch", "LOG", ""),
        Flag.of("json", "Write reports as JSON."),
        Flag.of("check-instruments", "Fail if an instrument alters the IR."),
        Flag.of(
            AnalysisCheck.NAME,
            "Stop at a pass that wrongly says it preserved an analysis or changed nothing."),
        Flag.of(RunPicker.KEY, "REGEX", "Watch only the named runs whose whole name matches."));
  }

  @Override
  public void configure(Flags flags, PassContext.Builder context) {
    flags.values("disable").forEach(context::disable);
    flags.values("require").forEach(context::require);
    if (flags.has(AnalysisCheck.NAME)) {
      context.checkAnalyses();
    }
    if (flags.has("check-instruments")) {
      context.checkInstruments();
    }
  }
}
