package dev.flipbook.pipeline.internal;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A thread's own value, which a pass's workers see while they work for that thread. */
public final class WorkerLocal<T> {
  private static final List<WorkerLocal<?>> ALL = new CopyOnWriteArrayList<>();

  @SuppressWarnings("ThreadLocalUsage") // Each instance is a constant.
  private final ThreadLocal<@Nullable T> value = new ThreadLocal<>();

  private WorkerLocal() {}

  /** Makes one that lasts for the process. */
  public static <T> WorkerLocal<T> create() {
    WorkerLocal<T> local = new WorkerLocal<>();
    ALL.add(local);
    return local;
  }

  /** Returns work for a pool's thread that runs with the calling thread's values. */
  public static Runnable carriedInto(Runnable work) {
    Runnable carried = work;
    for (WorkerLocal<?> local : ALL) {
      carried = local.around(carried);
    }
    return carried;
  }

  public @Nullable T get() {
    return value.get();
  }

  public void set(@Nullable T replacement) {
    value.set(replacement);
  }

  private Runnable around(Runnable work) {
    T carried = get();
    return () -> {
      set(carried);
      try {
        work.run();
      } finally {
        value.remove();
      }
    };
  }
}
