package dev.flipbook.dump.read.internal.model;

import dev.flipbook.pipeline.UnitPath;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Counts how often each pass has been reached for each unit, in little memory. */
public final class Occurrences {
  private final Map<String, Integer> passes = new HashMap<>();
  private final Map<UnitPath, int[]> counts = new HashMap<>();

  public int next(UnitPath unit, String pass) {
    int index = passes.computeIfAbsent(pass, unused -> passes.size());
    int[] row = counts.get(unit);
    if (row == null || row.length <= index) {
      row = row == null ? new int[passes.size()] : Arrays.copyOf(row, passes.size());
      counts.put(unit, row);
    }
    return ++row[index];
  }
}
