package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.internal.ir.Content;
import dev.flipbook.pipeline.internal.ir.Identities;
import dev.flipbook.pipeline.internal.step.LiveGroup;
import dev.flipbook.pipeline.internal.step.StepContext;
import dev.flipbook.pipeline.internal.step.ThreadState;
import dev.flipbook.pipeline.internal.structure.Unprintable;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A group that repeats its members until a round leaves the IR as it found it. If all of them are
 * {@linkplain PassInfo#reportingChanges reporting changes} it takes their word, and otherwise it
 * compares the IR's content. Reaching the bound is a warning that names the passes that still
 * changed the IR.
 *
 * @param <T> the IR, which must be printable or have an adapter if its content is compared
 */
public final class Fixpoint<T> extends PassGroup<T> {
  private static final int DEFAULT_BOUND = 20;

  private final Sequential<T> round;
  private final int bound;
  private final boolean failsAtBound;
  private final boolean membersReport;

  private Fixpoint(Sequential<T> round, int bound, boolean failsAtBound) {
    super(round.name());
    this.round = round;
    this.bound = bound;
    this.failsAtBound = failsAtBound;
    List<PassInfo> passes = round.passes();
    this.membersReport = !passes.isEmpty() && passes.stream().allMatch(PassInfo::reportsChanges);
  }

  /** Repeats these passes, for 20 rounds at most. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public static <T> Fixpoint<T> of(String name, Pass<T>... members) {
    return of(name, List.of(members));
  }

  /** Repeats these passes, for 20 rounds at most. */
  public static <T> Fixpoint<T> of(String name, List<? extends Pass<T>> members) {
    return new Fixpoint<>(Sequential.hidden(name, members), DEFAULT_BOUND, false);
  }

  /** Returns a copy that stops after this many rounds. */
  public Fixpoint<T> withBound(int rounds) {
    if (rounds < 1) {
      throw new IllegalArgumentException(
          "the bound of " + name() + " must be at least 1: " + rounds);
    }
    return new Fixpoint<>(round, rounds, failsAtBound);
  }

  /**
   * Returns a copy that throws a {@link FlipbookException} at its bound, and does not just warn.
   */
  public Fixpoint<T> failingAtBound() {
    return new Fixpoint<>(round, bound, true);
  }

  @Override
  T body(
      ThreadState thread,
      StepContext context,
      @Nullable LiveGroup group,
      T input,
      @Nullable Set<String> outerChangers) {
    T ir = input;
    for (int count = 1; ; count++) {
      if (group != null) {
        group.nextRound();
      }
      Set<String> changers = count == bound ? ConcurrentHashMap.newKeySet() : outerChangers;
      long changes = thread.unit().changes();
      IrAdapter<Object> adapter = membersReport ? null : context.adapterFor(ir);
      Object before = adapter == null ? null : remember(thread, adapter, ir);
      ir = round.body(thread, context, null, ir, changers);
      if (adapter == null
          ? thread.unit().changes() == changes
          : isSame(thread, context, adapter, requireNonNull(before), ir)) {
        return ir;
      }
      if (count == bound) {
        reachedBound(thread, context, requireNonNull(changers));
        if (outerChangers != null) {
          outerChangers.addAll(changers);
        }
        return ir;
      }
    }
  }

  private Object remember(ThreadState thread, IrAdapter<Object> adapter, T ir) {
    try {
      return Content.remember(adapter, ir, thread.unit()::isBeyond);
    } catch (Unprintable e) {
      throw cannotTell(ir, e);
    }
  }

  private FlipbookException cannotTell(T ir, Unprintable why) {
    return new FlipbookException(
        "fixpoint '"
            + name()
            + "' can't tell whether "
            + ir.getClass().getName()
            + " changed: "
            + why.getMessage());
  }

  private boolean isSame(
      ThreadState thread, PassContext context, IrAdapter<Object> adapter, Object before, T ir) {
    boolean same;
    try {
      same = Content.same(adapter, before, context.adapterFor(ir), ir, thread.unit()::isBeyond);
    } catch (Unprintable e) {
      throw cannotTell(ir, e);
    }
    if (same && before instanceof String text) {
      Identities.hideChanges(context, ir.getClass(), text, text);
    }
    return same;
  }

  private void reachedBound(ThreadState thread, PassContext context, Set<String> changers) {
    UnitPath unit = thread.unit().path();
    String message =
        "fixpoint '"
            + name()
            + "' reached its bound of "
            + bound
            + " rounds"
            + (unit.isWhole() ? "" : " on " + unit)
            + "; still changing the IR: "
            + passes().stream()
                .map(PassInfo::name)
                .distinct()
                .filter(changers::contains)
                .collect(Collectors.joining(", "));
    if (failsAtBound) {
      throw new FlipbookException(message);
    }
    context.warn(message);
  }

  @Override
  boolean needsOneThread() {
    return round.needsOneThread();
  }

  @Override
  void visit(BiConsumer<PassInfo, Boolean> visitor) {
    round.visit(visitor);
  }

  @Override
  public String describe(int optLevel) {
    String list = round.describe(optLevel);
    StringJoiner options = new StringJoiner(",", "{", "}").setEmptyValue("");
    if (bound != DEFAULT_BOUND) {
      options.add("max=" + bound);
    }
    if (failsAtBound) {
      options.add("fail=true");
    }
    return list.isEmpty() ? "" : "fixpoint" + options + "(" + list + ")";
  }
}
