package dev.flipbook.instruments;

import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.internal.Json;
import org.jspecify.annotations.Nullable;

/**
 * Times passes, as a tree of groups, passes and the tasks inside them.
 *
 * <p>Runs of one pass at one place in the tree fold into one line, so memory does not grow with the
 * number of steps. A pass that threw counts up to where it threw. No instrument's time is included.
 */
public final class PassTimingInstrument implements PassInstrument {
  private final TimingNode root = new TimingNode();

  /** Starts with nothing timed. */
  public PassTimingInstrument() {}

  @Override
  public Needs needs() {
    return Needs.TIME.and(Needs.TASKS);
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    record(step);
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    record(step);
  }

  /**
   * Returns the tree, inside the context or after it. A line is {@code name: 123us [45us] (12.34%;
   * 56.78%)}: total time, self time, share of all, share of the parent; a tab per level.
   */
  public String render() {
    StringBuilder text = new StringBuilder();
    Timing all = snapshot();
    all.children().forEach(child -> child.render(text, 0, all, all));
    return text.toString();
  }

  /**
   * Returns the tree as a JSON array of objects with {@code name}, {@code runs}, {@code total_ns},
   * {@code self_ns} and {@code children}. A group's runs are not counted, and are null.
   */
  public String toJson() {
    return Json.write(snapshot().children().stream().map(Timing::toJson).toList());
  }

  private synchronized Timing snapshot() {
    return root.snapshot("");
  }

  private synchronized void record(Step step) {
    nodeOf(step).add(step);
  }

  private TimingNode nodeOf(Step step) {
    return nodeAround(step.group().orElse(null), step.parent().orElse(null)).child(step.name());
  }

  private TimingNode nodeAround(@Nullable Group group, @Nullable Step parent) {
    if (group != null) {
      return nodeAround(group.group().orElse(null), parent).child(group.name());
    }
    return parent == null ? root : nodeOf(parent);
  }
}
