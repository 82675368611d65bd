package dev.flipbook.trace.internal;

import org.jspecify.annotations.Nullable;

/**
 * Finished events of one thread on their way to the writer, packed so that they cross between
 * processors in few cache lines. Batches are used again.
 */
@SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
final class Batch {
  static final int FULL_SIZE = 512;

  private static final Event.Kind[] KINDS = Event.Kind.values();
  private static final int KIND = 3;
  private static final int ASIDE = 1 << 2;
  private static final int FAILED = 1 << 3;
  private static final int UNFINISHED = 1 << 4;
  private static final int CHANGED = 1 << 5;
  private static final int UNCHANGED = 1 << 6;

  final int capacity;
  private final long[] numbers;
  private final String[] texts;
  private final Event.@Nullable Extras[] extras;
  Track track;
  int size;

  Batch(Track track, int capacity) {
    this.track = track;
    this.capacity = capacity;
    numbers = new long[4 * capacity];
    texts = new String[3 * capacity];
    extras = new Event.Extras[capacity];
  }

  @SuppressWarnings("EnumOrdinal") // It is read back in the same process.
  void add(Event event) {
    int i = size++;
    numbers[4 * i] = event.start;
    numbers[4 * i + 1] = event.end;
    numbers[4 * i + 2] = event.correlation;
    numbers[4 * i + 3] =
        event.kind.ordinal()
            | (event.aside ? ASIDE : 0)
            | (event.failed ? FAILED : 0)
            | (event.unfinished ? UNFINISHED : 0)
            | (event.changed == null ? 0 : event.changed ? CHANGED : UNCHANGED);
    store(3 * i, event.domain);
    store(3 * i + 1, event.name);
    store(3 * i + 2, event.unit);
    if (event.extras != null) {
      extras[i] = event.extras;
    }
  }

  /** Moves an event out of the batch. */
  void take(int i, Event event) {
    long flags = numbers[4 * i + 3];
    event.reset(KINDS[(int) flags & KIND], texts[3 * i], texts[3 * i + 1], numbers[4 * i + 2]);
    event.start = numbers[4 * i];
    event.end = numbers[4 * i + 1];
    event.aside = (flags & ASIDE) != 0;
    event.failed = (flags & FAILED) != 0;
    event.unfinished = (flags & UNFINISHED) != 0;
    if ((flags & (CHANGED | UNCHANGED)) != 0) {
      event.changed = (flags & CHANGED) != 0;
    }
    if (event.unit != texts[3 * i + 2]) {
      event.unit = texts[3 * i + 2];
    }
    if (extras[i] != null) {
      event.extras = extras[i];
      extras[i] = null;
    }
  }

  private void store(int index, String text) {
    if (texts[index] != text) {
      texts[index] = text;
    }
  }
}
