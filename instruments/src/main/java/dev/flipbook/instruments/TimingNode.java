package dev.flipbook.instruments;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The running sums at one place in a timing tree. One thread writes it. That thread locks the node
 * only to add a line beneath, so that another can read it at any time.
 */
final class TimingNode {
  private final String name;

  /** Numbers the nodes of all threads as they are made, which is the order of the lines. */
  private final AtomicLong order;

  private long position;
  private final Map<String, TimingNode> children = new HashMap<>();
  private final Map<String, TimingNode> tasks = new HashMap<>();
  private @Nullable TimingNode lastChild;
  private @Nullable TimingNode nextSibling;
  private long runs;
  private long hits;
  private long misses;
  private int threads = 1;
  private int rounds;

  /** Of a pass its self time; of a task its whole time. Both include the tasks within. */
  private long nanos;

  /** What a snapshot gives this line of its pass's time, and then the line itself. */
  private long share;

  private @Nullable Timing line;

  TimingNode(String name, AtomicLong order) {
    this.name = name;
    this.order = order;
    this.position = order.getAndIncrement();
  }

  /** A pipeline repeats its order, so the child that came next the last time is tried first. */
  TimingNode child(String childName) {
    TimingNode last = lastChild;
    TimingNode child = last == null ? null : last.nextSibling;
    if (child == null || !child.name.equals(childName)) {
      child = children.get(childName);
      child = child != null ? child : addLine(children, childName);
      if (last != null) {
        last.nextSibling = child;
      }
    }
    lastChild = child;
    return child;
  }

  private TimingNode task(String taskName) {
    TimingNode task = tasks.get(taskName);
    return task != null ? task : addLine(tasks, taskName);
  }

  private TimingNode task(List<String> path) {
    TimingNode node = this;
    for (int i = 0; i < path.size(); i++) {
      node = node.task(path.get(i));
    }
    return node;
  }

  private synchronized TimingNode addLine(Map<String, TimingNode> lines, String lineName) {
    TimingNode node = new TimingNode(lineName, order);
    lines.put(lineName, node);
    return node;
  }

  void add(Step step) {
    addRun(step.selfNanos());
    Map<List<String>, Long> inside = step.tasks();
    if (!inside.isEmpty()) {
      inside.forEach((path, taskNanos) -> task(path).addRun(taskNanos));
    }
  }

  /** An analysis takes its time from its pass, or from the task or analysis that asked for it. */
  void add(Step step, AnalysisUse use) {
    TimingNode node = lineOf(use);
    if (node == null) {
      // The tasks that have already ended come first in the tree.
      step.tasks().keySet().forEach(this::task);
      node = task(use.enclosing()).task(use.name());
    }
    if (use.wasCached()) {
      node.hits++;
    } else {
      node.misses++;
      node.addRun(use.totalNanos());
    }
  }

  private @Nullable TimingNode lineOf(AnalysisUse use) {
    List<String> path = use.enclosing();
    TimingNode node = this;
    for (int i = 0; node != null && i < path.size(); i++) {
      node = node.tasks.get(path.get(i));
    }
    return node == null ? null : node.tasks.get(use.name());
  }

  void noteThreads(int used) {
    threads = Math.max(threads, used);
  }

  void noteRound(int round) {
    rounds = Math.max(rounds, round);
  }

  private void addRun(long runNanos) {
    runs++;
    nanos += runNanos;
  }

  /** Adds another tree to this one. Like all that follows, it needs no deep stack. */
  void addAll(TimingNode tree) {
    Deque<TimingNode> pairs = new ArrayDeque<>(List.of(this, tree));
    while (!pairs.isEmpty()) {
      TimingNode sum = pairs.remove();
      TimingNode other = pairs.remove();
      synchronized (other) {
        sum.position = Math.min(sum.position, other.position);
        sum.runs += other.runs;
        sum.hits += other.hits;
        sum.misses += other.misses;
        sum.nanos += other.nanos;
        sum.noteThreads(other.threads);
        sum.noteRound(other.rounds);
        other.tasks.forEach((key, node) -> Collections.addAll(pairs, sum.task(key), node));
        other.children.forEach((key, node) -> Collections.addAll(pairs, sum.child(key), node));
      }
    }
  }

  /** Returns the lines of this tree, which no thread may be writing. */
  Timing snapshot() {
    List<TimingNode> all = new ArrayList<>(List.of(this));
    for (int i = 0; i < all.size(); i++) {
      all.get(i).shareOutTime();
      all.addAll(all.get(i).below());
    }
    for (int i = all.size() - 1; i >= 0; i--) {
      all.get(i).makeLine();
    }
    return requireNonNull(line);
  }

  /** Tasks that overlap, or ran on several workers, are scaled to share the time that passed. */
  private void shareOutTime() {
    double scale = (double) share / Math.max(1, Math.max(nanos, sumOfTasks()));
    tasks.values().forEach(task -> task.share = (long) (task.taskNanos() * scale));
    children.values().forEach(child -> child.share = child.nanos);
  }

  private void makeLine() {
    long self = Math.max(0, share - tasks.values().stream().mapToLong(task -> task.share).sum());
    List<Timing> lines = below().stream().map(node -> requireNonNull(node.line)).toList();
    line = new Timing(name, new Timing.Counts(runs, hits, misses, threads, rounds), self, lines);
  }

  private List<TimingNode> below() {
    Comparator<TimingNode> first = Comparator.comparingLong(node -> node.position);
    return Stream.concat(
            tasks.values().stream().sorted(first), children.values().stream().sorted(first))
        .toList();
  }

  /** A task that outlasts its step reports no time, and then has that of the analyses in it. */
  private long taskNanos() {
    return runs > 0 ? nanos : sumOfTasks();
  }

  private long sumOfTasks() {
    return tasks.values().stream().mapToLong(TimingNode::taskNanos).sum();
  }
}
