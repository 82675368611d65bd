package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.step.LiveGroup;
import dev.flipbook.pipeline.internal.step.Settings;
import dev.flipbook.pipeline.internal.step.StepContext;
import dev.flipbook.pipeline.internal.step.ThreadState;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Sequential}, a {@link Fixpoint} or a {@link ForEach}. While one runs, instruments see it
 * as a {@link Group}.
 *
 * @param <T> the IR
 */
public abstract class PassGroup<T> extends Pass<T> {
  private final String name;

  PassGroup(String name) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a group needs a name");
    }
    this.name = name;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  final T run(ThreadState thread, StepContext context, T ir, @Nullable Set<String> changers) {
    prepare(thread, context, ir);
    Settings settings = context.settings();
    if (!thread.isWatchedBy(settings) || isHidden()) {
      return body(thread, context, null, ir, changers);
    }
    LiveGroup group = LiveGroup.begin(thread, settings, name, this instanceof ForEach, ir);
    T result;
    try {
      result = body(thread, context, group, ir, changers);
    } catch (Throwable cause) {
      group.fail(thread, cause);
      throw cause;
    }
    group.end(thread, result, null);
    return result;
  }

  /**
   * Returns whether this only holds another group's members, so that instruments need not see it.
   */
  boolean isHidden() {
    return false;
  }

  /** Does what must come before the group begins. It leaves the IR as it is. */
  void prepare(ThreadState thread, StepContext context, T ir) {}

  /** Runs the members. The group is null if nobody watches. */
  abstract T body(
      ThreadState thread,
      StepContext context,
      @Nullable LiveGroup group,
      T ir,
      @Nullable Set<String> changers);
}
