package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.TaskTimes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a pass reported during one step, perhaps from several workers. */
final class Notes {
  private final Map<String, Long> statistics = new TreeMap<>();
  private final List<Remark> remarks = new ArrayList<>();
  final TaskTimes tasks = new TaskTimes();

  synchronized void count(String name, long amount) {
    statistics.merge(name, amount, Long::sum);
  }

  synchronized void add(Remark remark) {
    remarks.add(remark);
  }

  synchronized Map<String, Long> statistics() {
    return Collections.unmodifiableMap(new TreeMap<>(statistics));
  }

  /** Sorting by unit makes the order independent of how workers interleaved. */
  synchronized List<Remark> remarks() {
    return remarks.stream().sorted(Comparator.comparing(Remark::unit)).toList();
  }
}
