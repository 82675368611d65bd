package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.pipeline.internal.unit.UnitList;
import dev.flipbook.pipeline.internal.unit.UnitState;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Spreads units over threads, for {@link ForEach} and {@link Scope#map}. */
public final class Workers {
  private static final long STACK_BYTES = 64L << 20;

  /** A worker keeps Flipbook's class loader alive, so it does not wait long for more work. */
  private static final long IDLE_MILLIS = 1000;

  /** The values that workers take over from the thread that they work for. */
  private static final List<WeakReference<ThreadLocal<?>>> CARRIED = new CopyOnWriteArrayList<>();

  private final ThreadState caller = ThreadState.current();
  private final StepContext context;
  private final int count;
  private final AtomicInteger next = new AtomicInteger();
  private int failedUnit = Integer.MAX_VALUE;
  private @Nullable Throwable thrown;
  private @Nullable Blame blame;

  private static final class Pool {
    static final Executor THREADS =
        new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_MILLIS,
            TimeUnit.MILLISECONDS,
            new SynchronousQueue<>(),
            work -> {
              Thread thread = new Thread(null, work, "flipbook-worker", STACK_BYTES);
              thread.setDaemon(true);
              return thread;
            });
  }

  private Workers(StepContext context, int count) {
    this.context = context;
    this.count = count;
  }

  /** Does the work of {@link Scope#map}. */
  static <U, R> List<R> map(StepContext context, List<U> given, Function<U, R> function) {
    List<U> units = List.copyOf(given);
    List<R> results = new ArrayList<>(Collections.nCopies(units.size(), null));
    Workers workers = new Workers(context, units.size());
    UnitState outer = workers.caller.unit();
    workers.run(
        workers.allowed(),
        /* withSteps= */ false,
        thread ->
            i -> {
              thread.setUnit(outer.detached(i));
              results.set(i, function.apply(units.get(i)));
            });
    return Collections.unmodifiableList(results);
  }

  /**
   * Does the work of a {@link ForEach}, and returns the IR with the units that came out.
   *
   * @param group null if nobody watches, or if all units are one step
   */
  public static <M, U> M forEach(
      StepContext context,
      UnitList<M, U> list,
      @Nullable LiveGroup group,
      boolean needsOneThread,
      BiFunction<ThreadState, U, U> work) {
    Workers workers = new Workers(context, list.size());
    UnitState outer = list.outer();
    int threads = needsOneThread || outer.keepsToItsThread() ? 1 : workers.allowed();
    if (threads > 1 && !list.isOneStep() && !workers.instrumentsAllowThreads(list)) {
      threads = 1;
    }
    if (threads > 1) {
      list.makeExclusive();
    }
    if (group != null) {
      group.setThreads(threads);
    }
    boolean tracksPreserved = outer.hasAnalysesToKeepTrue();
    List<UnitState> states = Collections.synchronizedList(new ArrayList<>());
    M result;
    try {
      workers.run(
          threads,
          workers.caller.makesSteps() && !list.isOneStep(),
          thread -> {
            UnitState state = new UnitState(list, tracksPreserved);
            states.add(state);
            thread.setUnit(state);
            return i -> {
              U unit = requireNonNull(list.get(i), "a unit is null");
              state.beginUnit(i, unit);
              list.replace(i, work.apply(thread, unit));
              state.endUnit(context);
            };
          });
      result = list.result();
    } catch (Throwable e) {
      outer.stepFailed(context, list.container());
      throw e;
    }
    outer.forEachEnded(context, list, states, result);
    return result;
  }

  /** A worker of {@link Scope#map} starts no workers of its own. */
  private int allowed() {
    return caller.makesSteps() ? Math.max(1, Math.min(context.threads(), count)) : 1;
  }

  private boolean instrumentsAllowThreads(UnitList<?, ?> list) {
    LiveView unit = new LiveView(context, list.pathOf(0), list.get(0), null, null);
    try {
      return context.settings().hooks().allAgree(caller, Hook.ALLOWS_THREADS, null, unit);
    } finally {
      unit.expire();
    }
  }

  /**
   * Works on the calling thread and on the others, and waits for them all. If some units fail, the
   * earliest one's exception is thrown.
   *
   * @param worker prepares a thread, and returns its work for the unit at an index
   */
  private void run(int threads, boolean withSteps, Function<ThreadState, IntConsumer> worker) {
    LiveStep served = caller.step();
    LiveGroup group = withSteps ? caller.group() : null;
    Runnable work =
        () -> {
          ThreadState thread = ThreadState.current();
          ThreadState.Frame frame =
              thread.bindWorker(context, served, group, withSteps, withSteps && threads > 1);
          try {
            takeUnits(thread, worker.apply(thread));
          } finally {
            thread.unbind(frame);
          }
        };
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      helpers.add(CompletableFuture.runAsync(withCarriedValues(work), Pool.THREADS));
    }
    work.run();
    helpers.forEach(CompletableFuture::join);
    throwEarliestFailure();
  }

  private void takeUnits(ThreadState thread, IntConsumer work) {
    for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
      try {
        work.accept(i);
      } catch (Throwable e) {
        next.set(count); // Units are taken in order, so every earlier one is already under way.
        failed(i, e, thread.blame());
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized void failed(int unit, Throwable cause, @Nullable Blame last) {
    if (unit < failedUnit) {
      failedUnit = unit;
      thrown = cause;
      blame = last != null && last.cause() == cause ? last : null;
    }
  }

  private synchronized void throwEarliestFailure() {
    if (blame != null) {
      blame.keep(caller); // A later unit may have failed last, or on another thread.
    }
    if (thrown != null) {
      throw Workers.<RuntimeException>unchanged(thrown);
    }
  }

  /** Throws the very object that the worker caught, checked or not. */
  @SuppressWarnings("unchecked")
  private static <E extends Throwable> RuntimeException unchanged(Throwable failure) throws E {
    throw (E) failure;
  }

  /** Lets workers see this value of the thread that they work for. */
  public static void carry(ThreadLocal<?> local) {
    CARRIED.removeIf(each -> each.refersTo(null));
    CARRIED.add(new WeakReference<>(local));
  }

  private static Runnable withCarriedValues(Runnable work) {
    Runnable carrying = work;
    for (WeakReference<ThreadLocal<?>> each : CARRIED) {
      ThreadLocal<?> local = each.get();
      carrying = local == null ? carrying : withValueOf(local, carrying);
    }
    return carrying;
  }

  private static <T> Runnable withValueOf(ThreadLocal<T> local, Runnable work) {
    T value = local.get();
    return () -> {
      local.set(value);
      try {
        work.run();
      } finally {
        local.remove();
      }
    };
  }
}
