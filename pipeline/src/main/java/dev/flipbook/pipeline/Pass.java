package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.step.PassBody;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A named function from IR to IR, or a group of them. Passes are immutable and hold no state.
 *
 * @param <T> the IR
 */
public abstract class Pass<T> extends Lowering<T, T> {
  Pass() {}

  /** Makes an optional pass of level 0. */
  public static <T> Pass<T> of(String name, Function<T, T> body) {
    return of(PassInfo.of(name), body);
  }

  /** Makes a pass. */
  public static <T> Pass<T> of(PassInfo info, Function<T, T> body) {
    return new SinglePass<>(PassBody.of(info, body), List.of(), null);
  }

  /** Makes a pass that also gets options, analyses, statistics and remarks. */
  public static <T> Pass<T> withScope(PassInfo info, BiFunction<T, Scope, T> body) {
    return new SinglePass<>(PassBody.withScope(info, body), List.of(), null);
  }

  /**
   * Returns a copy that runs these passes first, each as its own step and whatever its level. A
   * pass that is needed along several paths runs once.
   *
   * @throws IllegalArgumentException if this or a prerequisite is a group
   */
  @SafeVarargs
  public final Pass<T> requiring(Pass<T>... prerequisites) {
    SinglePass<T> pass = single("have prerequisites");
    List<SinglePass<T>> all = new ArrayList<>(pass.prerequisites());
    for (Pass<T> prerequisite : prerequisites) {
      all.add(prerequisite.single("be a prerequisite"));
    }
    return pass.with(pass.body(), all);
  }

  /**
   * Returns a copy with one of its {@linkplain PassInfo#options options} set.
   *
   * @throws InputException if there is no such option, or the value does not suit it
   */
  public final Pass<T> with(String option, String value) {
    SinglePass<T> pass = single("take options");
    return pass.with(pass.body().with(option, value), pass.prerequisites());
  }

  /** Returns a copy with no prerequisites, for an IR that has been through them already. */
  public final Pass<T> withoutPrerequisites() {
    return this instanceof SinglePass<T> single ? single.with(single.body(), List.of()) : this;
  }

  /** Returns whether this holds a {@link ForEach} whose passes share state. */
  boolean needsOneThread() {
    return false;
  }

  final SinglePass<T> single(String wish) {
    if (this instanceof SinglePass<T> single) {
      return single;
    }
    throw new IllegalArgumentException(name() + " is a group, and a group can't " + wish);
  }
}
