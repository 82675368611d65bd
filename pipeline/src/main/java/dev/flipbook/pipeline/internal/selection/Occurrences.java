package dev.flipbook.pipeline.internal.selection;

import dev.flipbook.pipeline.UnitPath;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts how often each pass has been reached for each unit. */
public final class Occurrences {

  // A host has tens of thousands of units and few passes, so a unit's counts are one small array.
  private final Map<UnitPath, Row> rows = new ConcurrentHashMap<>();
  private final Map<String, Integer> columns = new ConcurrentHashMap<>();
  private final AtomicInteger width = new AtomicInteger();

  private final class Row {
    private long[] counts = new long[width.get()];

    synchronized long next(int column) {
      if (column >= counts.length) {
        counts = Arrays.copyOf(counts, width.get());
      }
      return ++counts[column];
    }
  }

  public long next(String pass, UnitPath unit) {
    Integer column = columns.get(pass);
    if (column == null) {
      column = columns.computeIfAbsent(pass, unused -> width.getAndIncrement());
    }
    Row row = rows.get(unit);
    if (row == null) {
      row = rows.computeIfAbsent(unit, unused -> new Row());
    }
    return row.next(column);
  }
}
