package dev.flipbook.trace.internal;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ThreadLocal} behind a small table by thread id, which is several times quicker to read.
 * The table keeps at most 64 dead threads' values.
 */
public final class PerThread<T> {
  private static final int SLOTS = 64;

  private final Supplier<T> maker;

  @SuppressWarnings("ThreadLocalUsage") // One for each recording, and those are few.
  private final ThreadLocal<@Nullable T> values = new ThreadLocal<>();

  private final @Nullable Entry[] table = new Entry[SLOTS];

  private record Entry(Thread thread, Object value) {}

  /** Makes each thread's value on that thread, when it first asks. */
  public PerThread(Supplier<T> maker) {
    this.maker = maker;
  }

  /** Returns this thread's value. */
  @SuppressWarnings("unchecked") // Only values of the maker get into the table.
  public T get() {
    Thread thread = Thread.currentThread();
    int slot = (int) thread.getId() & (SLOTS - 1);
    Entry entry = table[slot];
    return entry != null && entry.thread == thread ? (T) entry.value : lookUp(slot);
  }

  private T lookUp(int slot) {
    T value = values.get();
    if (value == null) {
      value = maker.get();
      values.set(value);
    }
    Entry entry = table[slot];
    if (entry == null || entry.thread.getState() == Thread.State.TERMINATED) {
      table[slot] = new Entry(Thread.currentThread(), value);
    }
    return value;
  }
}
