package dev.flipbook.instruments;

import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Times passes, as a tree of groups, passes, and the analyses and tasks inside them. The time of a
 * {@code ForEach} is summed over its threads, and its line says so.
 *
 * <p>Runs of one pass at one place in the tree fold into one line, so memory does not grow with the
 * number of steps. A pass that threw counts up to where it threw. No instrument's time is included.
 */
public final class PassTimingInstrument implements PassInstrument {
  private final TimingNode root = new TimingNode();

  // The next step is usually in the same group as the last one.
  private @Nullable Group lastGroup;
  private TimingNode lastGroupNode = root;

  /** Starts with nothing timed. */
  public PassTimingInstrument() {}

  @Override
  public Needs needs() {
    return Needs.TIME.and(Needs.TASKS).and(Needs.ANALYSES).exceptOccurrences();
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    record(step);
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    record(step);
  }

  @Override
  public synchronized void afterAnalysis(Step step, AnalysisUse use) {
    nodeOf(step).add(step, use);
  }

  @Override
  public synchronized void exitContext(PassContext context) {
    lastGroup = null; // It would keep the context alive.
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
   * {@code self_ns} and {@code children}. A group's runs are not counted, and are null. An analysis
   * also has {@code hits} and {@code misses}, and a group that used several threads has {@code
   * threads}.
   */
  public String toJson() {
    return Json.write(snapshot().children().stream().map(Timing::toJson).toList());
  }

  /** Returns the top lines of the tree as it is now. */
  public List<Timing> timings() {
    return snapshot().children();
  }

  private synchronized Timing snapshot() {
    return root.snapshot("");
  }

  private synchronized void record(Step step) {
    nodeOf(step).add(step);
  }

  private TimingNode nodeOf(Step step) {
    Group group = step.group().orElse(null);
    if (group == null || group != lastGroup || step.isFromHost()) {
      lastGroupNode = nodeAround(step);
      lastGroup = group;
    }
    return lastGroupNode.child(step.name());
  }

  /** Uses no recursion, since the step may be one of thousands that have filled the stack. */
  private TimingNode nodeAround(Step step) {
    List<Object> path = new ArrayList<>(4);
    for (Step each = step; each != null; each = each.parent().orElse(null)) {
      if (each != step) {
        path.add(each);
      }
      for (Group group = each.group().orElse(null);
          group != null;
          group = group.group().orElse(null)) {
        path.add(group);
      }
    }
    TimingNode node = root;
    for (int i = path.size() - 1; i >= 0; i--) {
      if (path.get(i) instanceof Group group) {
        node = node.child(group.name());
        node.add(group, step.isFromHost());
      } else {
        node = node.child(((Step) path.get(i)).name());
      }
    }
    return node;
  }
}
