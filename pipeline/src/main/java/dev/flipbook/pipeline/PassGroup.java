package dev.flipbook.pipeline;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Sequential}, a {@link Fixpoint} or a {@link ForEach}. Each run of one is a {@link Group}
 * to instruments.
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
  final T run(ThreadState thread, PassContext context, T ir) {
    return run(thread, context, ir, null);
  }

  @Override
  final T run(ThreadState thread, PassContext context, T ir, @Nullable Set<String> changers) {
    prepare(thread, context, ir);
    if (context.settings().instrumentor().isEmpty() || isHidden()) {
      return body(thread, context, ir, changers);
    }
    GroupRunner group = new GroupRunner(thread, context, name, thread.step(), thread.group());
    if (this instanceof ForEach<?, ?>) {
      group.group().markForEach();
    }
    group.begin(thread, ir, null);
    ThreadState.Listing listed = thread.listIn(context);
    T result;
    try {
      result = body(thread, context, ir, changers);
    } catch (Throwable cause) {
      group.fail(thread, cause);
      throw cause;
    } finally {
      thread.unlist(listed);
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
  void prepare(ThreadState thread, PassContext context, T ir) {}

  abstract T body(ThreadState thread, PassContext context, T ir, @Nullable Set<String> changers);
}
