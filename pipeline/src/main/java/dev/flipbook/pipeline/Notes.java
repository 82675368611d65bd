package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a pass reported during one step, perhaps from several workers. */
final class Notes {
  private final Map<String, Long> statistics = new TreeMap<>();
  private final List<Remark> remarks = new ArrayList<>();
  private final Map<List<String>, Long> tasks = new LinkedHashMap<>();

  synchronized void count(String name, long amount) {
    statistics.merge(name, amount, Long::sum);
  }

  synchronized void add(Remark remark) {
    remarks.add(remark);
  }

  synchronized void addTask(List<String> path, long nanos) {
    tasks.merge(List.copyOf(path), nanos, Long::sum);
  }

  synchronized Map<String, Long> statistics() {
    return Collections.unmodifiableMap(new TreeMap<>(statistics));
  }

  /** Sorting by unit makes the order independent of how workers interleaved. */
  synchronized List<Remark> remarks() {
    return remarks.stream().sorted(Comparator.comparing(Remark::unit)).toList();
  }

  synchronized Map<List<String>, Long> tasks() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(tasks));
  }
}
