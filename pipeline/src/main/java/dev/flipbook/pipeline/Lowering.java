package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.internal.context.Context;
import dev.flipbook.pipeline.internal.step.LiveRun;
import dev.flipbook.pipeline.internal.step.OpenSteps;
import dev.flipbook.pipeline.internal.step.PassBody;
import dev.flipbook.pipeline.internal.step.StepContext;
import dev.flipbook.pipeline.internal.step.ThreadState;
import dev.flipbook.pipeline.internal.unit.UnitState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A named function from one IR type to another. It always runs, since what follows needs its
 * result. {@link Pass} is the special case of one type.
 *
 * @param <A> the IR that goes in
 * @param <B> the IR that comes out
 */
public abstract class Lowering<A, B> {
  Lowering() {}

  /** Makes a lowering. */
  public static <A, B> Lowering<A, B> between(String name, Function<A, B> body) {
    return new SingleLowering<>(PassBody.of(PassInfo.of(name).asMandatory(), body));
  }

  /** Makes a lowering that has a description, and gets analyses, statistics and remarks. */
  public static <A, B> Lowering<A, B> between(PassInfo info, BiFunction<A, Scope, B> body) {
    return new SingleLowering<>(PassBody.withScope(info.asMandatory(), body));
  }

  /** Returns the name under which this appears in reports. */
  public abstract String name();

  /** Runs this in the thread's current context, or with the defaults if there is none. */
  public final B apply(A ir) {
    requireNonNull(ir, "the IR is null");
    ThreadState thread = ThreadState.current();
    StepContext context = Context.of(thread);
    if (thread.isInHook()) {
      return context.call(() -> apply(ir)); // This keeps it from the watched step's analyses.
    }
    UnitState unit = thread.unit();
    Object outerInput = unit.enter();
    OpenSteps.Entry listing = thread.listing();
    try {
      return context.startsRun(thread)
          ? LiveRun.around(thread, context, () -> run(thread, context, ir, null))
          : run(thread, context, ir, null);
    } finally {
      unit.leave(outerInput);
      thread.unlistBackTo(listing);
    }
  }

  /** Returns a chain that gives this one's result to {@code next}. The chain is not a group. */
  public final <C> Lowering<A, C> then(Lowering<B, C> next) {
    requireNonNull(next);
    Lowering<A, B> first = this;
    return new Lowering<>() {
      @Override
      public String name() {
        return first.name() + "," + next.name();
      }

      @Override
      public String describe(int optLevel) {
        return Stream.of(first.describe(optLevel), next.describe(optLevel))
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining(","));
      }

      @Override
      C run(ThreadState thread, StepContext context, A ir, @Nullable Set<String> changers) {
        return next.run(thread, context, first.run(thread, context, ir, changers), changers);
      }

      @Override
      void visit(BiConsumer<PassInfo, Boolean> visitor) {
        first.visit(visitor);
        next.visit(visitor);
      }
    };
  }

  /** Returns the passes in this, prerequisites included, in the order in which they are reached. */
  public final List<PassInfo> passes() {
    List<PassInfo> passes = new ArrayList<>();
    visit((info, indispensable) -> passes.add(info));
    return List.copyOf(passes);
  }

  /** Runs this, and adds to {@code changers} the names of the passes that changed the IR. */
  abstract B run(ThreadState thread, StepContext context, A ir, @Nullable Set<String> changers);

  /** Reports each pass, and whether disabling it would be an error. */
  abstract void visit(BiConsumer<PassInfo, Boolean> visitor);

  /** Returns the passes that are on at a level, in the notation of {@link PassCatalog}. */
  public String describe(int optLevel) {
    return name();
  }

  @Override
  public final String toString() {
    return describe(Integer.MAX_VALUE);
  }
}
