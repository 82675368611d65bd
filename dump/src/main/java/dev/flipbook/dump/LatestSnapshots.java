package dev.flipbook.dump;

import dev.flipbook.pipeline.UnitPath;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The last text of each unit, by which a step's input is recognised as an earlier output. Only the
 * most recent texts stay in memory, however many units a host has.
 */
final class LatestSnapshots {
  private static final long RESIDENT_CHARS = 16 << 20;

  private final Map<UnitPath, Snapshot> all = new HashMap<>();
  private final Map<UnitPath, Snapshot> resident = new LinkedHashMap<>();
  private long residentChars;

  synchronized @Nullable Snapshot get(UnitPath unit) {
    return all.get(unit);
  }

  synchronized void put(UnitPath unit, Snapshot snapshot) {
    all.put(unit, snapshot);
    Snapshot replaced = resident.remove(unit);
    resident.put(unit, snapshot);
    residentChars += snapshot.length() - (replaced == null ? 0 : replaced.length());
    Iterator<Snapshot> oldestFirst = resident.values().iterator();
    while (residentChars > RESIDENT_CHARS && resident.size() > 1) {
      Snapshot oldest = oldestFirst.next();
      oldestFirst.remove();
      residentChars -= oldest.length();
      oldest.evict();
    }
  }
}
