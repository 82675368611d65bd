package dev.flipbook.trace.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A thread or a queue on the timeline. Only the writer changes it. */
final class Track {
  final long id;
  final String name;
  final boolean isThread;
  final List<Row> rows = new ArrayList<>();
  final Map<String, Long> perfettoCounters = new HashMap<>();
  byte @Nullable [] csvColumns;

  /** One line of the timeline. Events nest on a thread's first row, and elsewhere never meet. */
  final class Row {
    final int index = rows.size();
    private long busyUntil = Long.MIN_VALUE;
    byte @Nullable [] perfettoField;
    long perfettoUuid;
    byte @Nullable [] jsonFields;

    Track track() {
      return Track.this;
    }

    String name() {
      return index == 0 ? name : name + " (overlap " + index + ")";
    }
  }

  Track(long id, String name, boolean isThread) {
    this.id = id;
    this.name = name;
    this.isThread = isThread;
    rows.add(new Row());
  }

  Row place(Event event) {
    if (isThread && !event.aside) {
      return rows.get(0);
    }
    int index = isThread ? 1 : 0;
    while (index < rows.size() && rows.get(index).busyUntil > event.start) {
      index++;
    }
    if (index == rows.size()) {
      rows.add(new Row());
    }
    Row row = rows.get(index);
    row.busyUntil = event.end;
    return row;
  }
}
