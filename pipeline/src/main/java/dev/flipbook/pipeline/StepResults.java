package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What is collected about one step for the instruments that need it, perhaps by several workers.
 */
final class StepResults {
  private final Needs needs;
  private final Stopwatch stopwatch;
  private final long ownThread = StepTasks.threadId();
  private @Nullable IrView input;
  private @Nullable Boolean changed;
  private boolean saidUnchanged;

  // Most steps report nothing, so each of these is made at its first use.
  private volatile @Nullable Map<String, Long> statistics;
  private volatile @Nullable List<Remark> remarks;
  private volatile @Nullable StepTasks tasks;
  private volatile @Nullable Map<String, Long> rewritesMade;
  private @Nullable Map<List<?>, Long> rewritesAsked;

  StepResults(Needs needs, LongSupplier clock) {
    this.needs = needs;
    this.stopwatch = Stopwatch.of(needs.has(Needs.TIME) ? clock : null, needs.meters());
  }

  boolean collects(Needs need) {
    return needs.has(need);
  }

  Stopwatch stopwatch() {
    return stopwatch;
  }

  void keepInput(@Nullable IrView input) {
    this.input = input;
  }

  @Nullable IrView input() {
    return input;
  }

  void setChanged(@Nullable Boolean changed) {
    this.changed = changed;
  }

  Optional<Boolean> changed() {
    return Optional.ofNullable(changed);
  }

  void setSaidUnchanged(boolean said) {
    saidUnchanged = said;
  }

  boolean saidUnchanged() {
    return saidUnchanged;
  }

  /** Returns the count of a rewrite among those of its kind at its position. */
  synchronized long nextRewrite(List<Integer> position, String kind) {
    if (rewritesAsked == null) {
      rewritesAsked = new HashMap<>();
    }
    return rewritesAsked.merge(List.of(position, kind), 1L, Long::sum);
  }

  synchronized void madeRewrite(String kind) {
    if (rewritesMade == null) {
      rewritesMade = new TreeMap<>();
    }
    rewritesMade.merge(kind, 1L, Long::sum);
  }

  Map<String, Long> rewrites() {
    return copyOf(rewritesMade);
  }

  synchronized void count(String name, long amount) {
    if (statistics == null) {
      statistics = new TreeMap<>();
    }
    statistics.merge(name, amount, Long::sum);
  }

  synchronized void add(Remark remark) {
    if (remarks == null) {
      remarks = new ArrayList<>();
    }
    remarks.add(remark);
  }

  synchronized StepTasks tasks() {
    if (tasks == null) {
      tasks = new StepTasks(ownThread, stopwatch);
    }
    return tasks;
  }

  List<String> openTask() {
    StepTasks known = tasks;
    return known == null ? List.of() : known.open();
  }

  Map<String, Long> statistics() {
    return copyOf(statistics);
  }

  Map<List<String>, Long> taskNanos() {
    StepTasks known = tasks;
    return known == null ? Map.of() : known.nanos();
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

  private Map<String, Long> copyOf(@Nullable Map<String, Long> sums) {
    if (sums == null) {
      return Map.of();
    }
    synchronized (this) {
      return Collections.unmodifiableMap(new LinkedHashMap<>(sums));
    }
  }
}
