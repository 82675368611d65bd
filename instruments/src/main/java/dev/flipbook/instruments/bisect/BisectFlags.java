package dev.flipbook.instruments.bisect;

import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.FlagProvider;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.PassContext;
import java.nio.file.Path;
import java.util.List;

/** The flags that repeat a run of {@link Bisect}. */
final class BisectFlags {
  static final String PROBE = "bisect-probe";
  static final String PLAN = "bisect-plan";
  static final String LIMIT_REWRITES = "limit-rewrites";

  private BisectFlags() {}

  /** ServiceLoader needs a public class. Inside this one, users can't name it. */
  public static final class Provider implements FlagProvider {
    /** Made by ServiceLoader. */
    public Provider() {}

    @Override
    public List<Flag> flags() {
      return List.of(
          Flag.of(
              LIMIT_REWRITES,
              "STEP:N",
              "Allow only the first N rewrites of that step. STEP:UNIT:N counts in one unit."),
          Flag.of(PLAN, "FILE", "Allow only the steps and rewrites of a run that bisect saved."),
          Flag.of(PROBE, "DIR", ""));
    }

    @Override
    public void configure(Flags flags, PassContext.Builder context) {
      flags.value(LIMIT_REWRITES, RewriteLimit::parse).ifPresent(context::instruments);
      flags.value(PLAN, Path::of).map(Probe::following).ifPresent(context::instruments);
      flags
          .value(PROBE, Path::of)
          .map(TrialDirectory::new)
          .map(Probe::forTrial)
          .ifPresent(context::instruments);
    }
  }
}
