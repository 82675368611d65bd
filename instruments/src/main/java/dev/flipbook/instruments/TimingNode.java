package dev.flipbook.instruments;

import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The running sums at one place in the timing tree. */
final class TimingNode {
  private final Map<String, TimingNode> children = new LinkedHashMap<>();
  private final Map<String, TimingNode> tasks = new LinkedHashMap<>();
  private long runs;
  private long hits;
  private long misses;
  private int threads = 1;
  private int rounds;

  /** Of a pass its self time; of a task its whole time. Both include the tasks within. */
  private long nanos;

  TimingNode child(String name) {
    TimingNode child = children.get(name);
    return child != null ? child : children.computeIfAbsent(name, unused -> new TimingNode());
  }

  void add(Step step) {
    addRun(step.selfNanos());
    Map<List<String>, Long> inside = step.tasks();
    if (!inside.isEmpty()) {
      inside.forEach((path, taskNanos) -> task(path).addRun(taskNanos));
    }
  }

  void add(Group group, boolean byHost) {
    threads = Math.max(threads, group.threads());
    rounds = Math.max(rounds, byHost ? group.round() : 0);
  }

  /**
   * An analysis takes its time from its pass, or from the task or analysis in which it was asked
   * for.
   */
  void add(Step step, AnalysisUse use) {
    if (runs == 0) {
      // The tasks that have already ended come first in the tree.
      step.tasks().keySet().forEach(this::task);
    }
    TimingNode node = task(use.enclosing()).task(List.of(use.name()));
    if (use.wasCached()) {
      node.hits++;
    } else {
      node.misses++;
      node.addRun(use.totalNanos());
    }
  }

  private void addRun(long runNanos) {
    runs++;
    nanos += runNanos;
  }

  private TimingNode task(List<String> path) {
    TimingNode node = this;
    for (String name : path) {
      node = node.tasks.computeIfAbsent(name, unused -> new TimingNode());
    }
    return node;
  }

  /** A task that outlasts its step reports no time, and then has that of the analyses in it. */
  private long taskNanos() {
    return runs > 0 ? nanos : tasks.values().stream().mapToLong(TimingNode::taskNanos).sum();
  }

  Timing snapshot(String name) {
    return snapshot(name, nanos);
  }

  /** Tasks that overlap, or ran on several workers, are scaled to share the time that passed. */
  private Timing snapshot(String name, long available) {
    double scale =
        (double) available
            / Math.max(
                1, Math.max(nanos, tasks.values().stream().mapToLong(TimingNode::taskNanos).sum()));
    List<Timing> below = new ArrayList<>();
    tasks.forEach(
        (task, node) -> below.add(node.snapshot(task, (long) (node.taskNanos() * scale))));
    long self = Math.max(0, available - below.stream().mapToLong(Timing::totalNanos).sum());
    for (Map.Entry<String, TimingNode> child : children.entrySet()) {
      below.add(child.getValue().snapshot(child.getKey(), child.getValue().nanos));
    }
    return new Timing(name, new Timing.Counts(runs, hits, misses, threads, rounds), self, below);
  }
}
