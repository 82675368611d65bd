package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.step.Workers;
import org.jspecify.annotations.Nullable;

/**
 * A thread's own value, which Flipbook's workers see while they work for that thread. Use it in
 * place of a {@link ThreadLocal} for state that passes read, such as the compiler's current
 * options, so that they find it inside {@link Scope#map} too. Keep each in a constant.
 *
 * @param <T> the value
 */
public final class WorkerLocal<T> {

  @SuppressWarnings("ThreadLocalUsage") // Each instance is a constant.
  private final ThreadLocal<@Nullable T> value = new ThreadLocal<>();

  private WorkerLocal() {}

  /** Makes one that has no value on any thread. */
  public static <T> WorkerLocal<T> create() {
    WorkerLocal<T> local = new WorkerLocal<>();
    Workers.carry(local.value);
    return local;
  }

  /** Returns the calling thread's value, or null if it has none. */
  public @Nullable T get() {
    return value.get();
  }

  /** Sets the calling thread's value. Null removes it. */
  public void set(@Nullable T replacement) {
    value.set(replacement);
  }
}
