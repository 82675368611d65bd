package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.WorkerLocal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spreads the units of one step over threads. */
final class Workers {
  private static final long STACK_BYTES = 64L << 20;

  private Workers() {}

  private static final class Pool {
    static final ExecutorService THREADS =
        Executors.newCachedThreadPool(
            work -> {
              Thread thread = new Thread(null, work, "flipbook-worker", STACK_BYTES);
              thread.setDaemon(true);
              return thread;
            });
  }

  static <U, R> List<R> map(PassContext context, List<U> units, Function<U, R> function) {
    Job<U, R> job = new Job<>(context.forWorkers(), List.copyOf(units), function);
    int helpers = Math.min(context.threads, units.size()) - 1;
    List<CompletableFuture<Void>> running = new ArrayList<>();
    for (int i = 0; i < helpers; i++) {
      running.add(CompletableFuture.runAsync(WorkerLocal.carriedInto(job), Pool.THREADS));
    }
    job.run();
    for (CompletableFuture<Void> helper : running) {
      helper.join();
    }
    return job.results();
  }

  private static final class Job<U, R> implements Runnable {
    private final PassContext context;
    private final List<U> units;
    private final Function<U, R> function;
    private final List<R> results;
    private final @Nullable Step step = Lane.current().step();
    private final AtomicInteger next = new AtomicInteger();
    private final TreeMap<Integer, Throwable> failures = new TreeMap<>();

    Job(PassContext context, List<U> units, Function<U, R> function) {
      this.context = context;
      this.units = units;
      this.function = function;
      this.results = new ArrayList<>(Collections.nCopies(units.size(), null));
    }

    @Override
    public void run() {
      Lane lane = Lane.current();
      Step served = lane.serving;
      PassContext outer = lane.workerContext;
      lane.serving = step;
      lane.workerContext = context;
      lane.muted++;
      try {
        for (int i = next.getAndIncrement(); i < units.size(); i = next.getAndIncrement()) {
          try {
            results.set(i, function.apply(units.get(i)));
          } catch (Throwable e) {
            // Units are taken in order, so every earlier one is already under way.
            next.set(units.size());
            synchronized (failures) {
              failures.put(i, e);
            }
          }
        }
      } finally {
        lane.muted--;
        lane.serving = served;
        lane.workerContext = outer;
      }
    }

    List<R> results() {
      if (!failures.isEmpty()) {
        throw Job.<RuntimeException>unchanged(failures.firstEntry().getValue());
      }
      return Collections.unmodifiableList(results);
    }

    /** Throws the very object that the worker caught, checked or not. */
    @SuppressWarnings("unchecked")
    private static <E extends Throwable> RuntimeException unchanged(Throwable failure) throws E {
      throw (E) failure;
    }
  }
}
