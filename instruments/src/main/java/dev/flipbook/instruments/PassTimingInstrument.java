package dev.flipbook.instruments;

import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Json;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Times passes, as a tree of groups, passes, and the analyses and tasks inside them. The time of a
 * {@code ForEach} is summed over its threads, and its line says so.
 *
 * <p>Runs of one pass at one place in the tree fold into one line, so memory does not grow with the
 * number of steps. A pass that threw counts up to where it threw. No instrument's time is included,
 * but for the few nanoseconds in which this one adds up a child step.
 */
public final class PassTimingInstrument implements PassInstrument {
  private static final int SLOTS = 32;

  private final AtomicLong order = new AtomicLong();

  /** Each thread has a tree of its own, and they are added up when somebody asks. */
  private final Map<Long, ThreadTimes> byThread = new ConcurrentHashMap<>();

  /** Some of those, by the low bits of their threads' ids, so that a step looks nothing up. */
  private final @Nullable ThreadTimes[] slots = new ThreadTimes[SLOTS];

  /** The sum of the trees whose threads have ended. */
  private final TimingNode ended = new TimingNode("", order);

  private int mostTrees = SLOTS;

  /** Starts with nothing timed. */
  public PassTimingInstrument() {}

  @Override
  public Needs needs() {
    return Needs.TIME.and(Needs.TASKS).and(Needs.ANALYSES).sumsOnly();
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    ownTimes().nodeOf(step).add(step);
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    ownTimes().nodeOf(step).add(step);
  }

  @Override
  public void afterAnalysis(Step step, AnalysisUse use) {
    ownTimes().nodeOf(step).add(step, use);
  }

  @Override
  public synchronized void exitContext(PassContext context) {
    // A tree holds its last step, and that would keep the context alive.
    retire(times -> times.thread().equals(Thread.currentThread()) || !times.thread().isAlive());
  }

  /**
   * Returns the tree, inside the context or after it. A line is {@code name: 123us [45us] (12.34%;
   * 56.78%)}: total time, self time, share of all, share of the parent; a tab per level.
   */
  public String render() {
    StringBuilder text = new StringBuilder();
    Timing all = snapshot();
    all.renderChildren(text);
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
    TimingNode all = new TimingNode("", order);
    all.addAll(ended);
    byThread.values().forEach(times -> all.addAll(times.root()));
    return all.snapshot();
  }

  @SuppressWarnings("deprecation") // Java 17 does not have the replacement of getId.
  private ThreadTimes ownTimes() {
    Thread thread = Thread.currentThread();
    long id = thread.getId();
    ThreadTimes times = slots[(int) id & (SLOTS - 1)];
    if (times == null || !times.thread().equals(thread)) {
      times = byThread.get(id);
    }
    return times != null ? times : addThread(id);
  }

  /**
   * A server may start a thread for each request, so the trees of those that ended are added up.
   */
  private synchronized ThreadTimes addThread(long id) {
    if (byThread.size() >= mostTrees) {
      retire(times -> !times.thread().isAlive());
      mostTrees = SLOTS + 2 * byThread.size();
    }
    ThreadTimes times = new ThreadTimes(order);
    byThread.put(id, times);
    slots[(int) id & (SLOTS - 1)] = times;
    return times;
  }

  private void retire(Predicate<ThreadTimes> which) {
    for (Map.Entry<Long, ThreadTimes> each : List.copyOf(byThread.entrySet())) {
      if (which.test(each.getValue())) {
        ended.addAll(each.getValue().root());
        byThread.remove(each.getKey());
        Collections.replaceAll(Arrays.asList(slots), each.getValue(), null);
      }
    }
  }
}
