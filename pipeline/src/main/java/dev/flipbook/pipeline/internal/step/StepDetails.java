package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNullElseGet;

import dev.flipbook.pipeline.Remark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What only some instruments need of a step. Several workers may add to it at once. */
final class StepDetails {
  /** What a step that has no details reads. It is never written. */
  static final StepDetails NONE = new StepDetails();

  private long occurrence;
  private long outsideOccurrence;
  private @Nullable LiveRun run;
  private @Nullable LiveView input;
  private @Nullable Boolean changed;
  private boolean saidUnchanged;

  /** The time of the children that ended on the step's own thread, and of those on others. */
  private long childNanos;

  private volatile @Nullable LongAdder workerNanos;

  // Most steps report nothing, so each of these is made at its first use.
  private volatile @Nullable Meters meters;
  private volatile @Nullable StepTasks tasks;
  private volatile @Nullable List<Remark> remarks;
  private volatile @Nullable Map<String, Long> statistics;
  private volatile @Nullable Map<String, Long> rewritesMade;
  private @Nullable Map<List<?>, Long> rewritesAsked;

  void setOccurrences(long own, long outside) {
    occurrence = own;
    outsideOccurrence = outside;
  }

  long occurrence(Caller caller) {
    return caller == Caller.OUTSIDE ? outsideOccurrence : occurrence;
  }

  void setRun(LiveRun run) {
    this.run = run;
  }

  @Nullable LiveRun run() {
    return run;
  }

  void keepInput(@Nullable LiveView input) {
    this.input = input;
  }

  @Nullable LiveView input() {
    return input;
  }

  void setChanged(@Nullable Boolean changed) {
    this.changed = changed;
  }

  @Nullable Boolean changed() {
    return changed;
  }

  void markSaidUnchanged() {
    saidUnchanged = true;
  }

  boolean saidUnchanged() {
    return saidUnchanged;
  }

  void addChild(Settings own, long nanos, StepDetails child, boolean onOwnThread) {
    if (onOwnThread) {
      childNanos += nanos;
    } else {
      LongAdder known = workerNanos;
      (known != null ? known : makeWorkerNanos()).add(nanos);
    }
    Meters ofChild = child.meters;
    if (ofChild != null) {
      meters(own).addChild(ofChild);
    }
  }

  private synchronized LongAdder makeWorkerNanos() {
    LongAdder made = requireNonNullElseGet(workerNanos, LongAdder::new);
    workerNanos = made;
    return made;
  }

  long childNanos() {
    LongAdder others = workerNanos;
    return childNanos + (others == null ? 0 : others.sum());
  }

  synchronized Meters meters(Settings settings) {
    if (meters == null) {
      meters = new Meters(settings.hooks().meters());
    }
    return meters;
  }

  long amount(LongSupplier meter, boolean withChildren) {
    Meters known = meters;
    return known == null ? 0 : known.amount(meter, withChildren);
  }

  /** Returns the count of a rewrite among those of its kind at its position. */
  synchronized long nextRewrite(List<Integer> position, String kind) {
    if (rewritesAsked == null) {
      rewritesAsked = new HashMap<>();
    }
    return rewritesAsked.merge(List.of(position, kind), 1L, Long::sum);
  }

  synchronized void madeRewrite(String kind) {
    rewritesMade = plus(rewritesMade, kind, 1);
  }

  Map<String, Long> rewrites() {
    return copyOf(rewritesMade);
  }

  synchronized void count(String name, long amount) {
    statistics = plus(statistics, name, amount);
  }

  Map<String, Long> statistics() {
    return copyOf(statistics);
  }

  private static Map<String, Long> plus(@Nullable Map<String, Long> sums, String key, long amount) {
    Map<String, Long> all = sums != null ? sums : new TreeMap<>();
    all.merge(key, amount, Long::sum);
    return all;
  }

  private Map<String, Long> copyOf(@Nullable Map<String, Long> sums) {
    if (sums == null) {
      return Map.of();
    }
    synchronized (this) {
      return Collections.unmodifiableMap(new LinkedHashMap<>(sums));
    }
  }

  synchronized void add(Remark remark) {
    if (remarks == null) {
      remarks = new ArrayList<>();
    }
    remarks.add(remark);
  }

  /** Sorting by unit makes the order independent of how workers interleaved. */
  List<Remark> remarks() {
    List<Remark> said = remarks;
    if (said == null) {
      return List.of();
    }
    synchronized (this) {
      return said.stream().sorted(Comparator.comparing(Remark::unit)).toList();
    }
  }

  synchronized StepTasks tasks(MeasuredStep step) {
    if (tasks == null) {
      tasks = new StepTasks(step);
    }
    return tasks;
  }

  List<String> openTask() {
    StepTasks known = tasks;
    return known == null ? List.of() : known.open();
  }

  Map<List<String>, Long> taskNanos() {
    StepTasks known = tasks;
    return known == null ? Map.of() : known.nanos();
  }
}
