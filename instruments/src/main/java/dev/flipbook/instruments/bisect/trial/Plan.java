package dev.flipbook.instruments.bisect.trial;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which optional steps and rewrites a trial allows.
 *
 * @param othersOn whether steps run by default
 * @param passOff a pass whose steps don't run by default, or the empty string
 * @param exceptions the steps that do the opposite of their default
 * @param focus the step whose effect and rewrites are noted, if any
 * @param rewrites those that the focus may make, or null for all
 */
public record Plan(
    boolean othersOn,
    String passOff,
    List<RecordedStep> exceptions,
    @Nullable RecordedStep focus,
    @Nullable List<RecordedRewrite> rewrites) {
  public static final Plan ALL = new Plan(true, "", List.of(), null, null);
  public static final Plan NONE = only(List.of());

  /** Allows these steps alone. */
  public static Plan only(List<RecordedStep> steps) {
    return new Plan(false, "", steps, last(steps), null);
  }

  /** Allows these steps of one pass, and all steps of the others. */
  public static Plan onlyOfPass(String pass, List<RecordedStep> steps) {
    return new Plan(true, pass, steps, last(steps), null);
  }

  public static Plan allBut(RecordedStep step) {
    return new Plan(true, "", List.of(step), null, null);
  }

  public static Plan allWithFocus(RecordedStep step) {
    return new Plan(true, "", List.of(), step, null);
  }

  private static @Nullable RecordedStep last(List<RecordedStep> steps) {
    return steps.isEmpty() ? null : steps.get(steps.size() - 1);
  }

  public Plan withRewrites(List<RecordedRewrite> allowed) {
    return new Plan(othersOn, passOff, exceptions, focus, allowed);
  }
}
