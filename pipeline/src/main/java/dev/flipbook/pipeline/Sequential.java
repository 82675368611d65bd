package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.step.LiveGroup;
import dev.flipbook.pipeline.internal.step.StepContext;
import dev.flipbook.pipeline.internal.step.ThreadState;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A group that runs its members in order. It is not a step, so it changes no number and no dump.
 *
 * @param <T> the IR
 */
public final class Sequential<T> extends PassGroup<T> {
  private final Pass<T>[] members;
  private final boolean hidden;

  @SuppressWarnings("unchecked") // The array holds the members of the list.
  private Sequential(String name, List<? extends Pass<T>> members, boolean hidden) {
    super(name);
    this.members = (Pass<T>[]) List.copyOf(members).toArray(new Pass<?>[0]);
    this.hidden = hidden;
  }

  /** Groups these passes. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public static <T> Sequential<T> of(String name, Pass<T>... members) {
    return of(name, List.of(members));
  }

  /** Groups these passes. */
  public static <T> Sequential<T> of(String name, List<? extends Pass<T>> members) {
    return new Sequential<>(name, members, false);
  }

  /** Holds the members of another group. */
  static <T> Sequential<T> hidden(String name, List<? extends Pass<T>> members) {
    return new Sequential<>(name, members, true);
  }

  @Override
  boolean isHidden() {
    return hidden;
  }

  @Override
  T body(
      ThreadState thread,
      StepContext context,
      @Nullable LiveGroup group,
      T input,
      @Nullable Set<String> changers) {
    T ir = input;
    for (Pass<T> member : members) {
      // The test lets the JIT inline the usual case, however many kinds of group there are.
      ir =
          member instanceof SinglePass<T> single
              ? single.run(thread, context, ir, changers)
              : member.run(thread, context, ir, changers);
    }
    return ir;
  }

  @Override
  boolean needsOneThread() {
    return Stream.of(members).anyMatch(Pass::needsOneThread);
  }

  @Override
  void visit(BiConsumer<PassInfo, Boolean> visitor) {
    for (Pass<T> member : members) {
      member.visit(visitor);
    }
  }

  @Override
  public String describe(int optLevel) {
    return Stream.of(members)
        .map(member -> member.describe(optLevel))
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(","));
  }
}
