package dev.flipbook.viewer;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ExecutionError;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Aligner;
import dev.flipbook.listing.Alignment;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.UnitListing;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Parses each text and lines each pair up once for all the questions that a page asks of a step,
 * and works ahead on the other cores.
 */
final class SharedAlignments implements Aligner, AutoCloseable {
  /** An alignment takes some 400 bytes for each line. */
  private static final int MOST_LINES_KEPT = 120_000;

  private static final int MOST_LINES_AHEAD = MOST_LINES_KEPT / 4;

  /** How many steps the second visitor may fall behind the first. */
  private static final int MOST_STEPS_BEHIND = 64;

  private final Kept<Alignment> alignments = new Kept<>();
  private final Kept<UnitListing> listings = new Kept<>();
  private final ExecutorService workers =
      Executors.newFixedThreadPool(Math.max(1, Runtime.getRuntime().availableProcessors() - 1));
  private final ExecutorService follower = Executors.newSingleThreadExecutor();
  private volatile boolean closed;

  private record Key(List<Texts.PieceKey> before, List<Texts.PieceKey> after, Mask mask) {}

  /** The results that were asked for last. Whoever first needs one computes it. */
  private static final class Kept<T> {
    private final Cache<Key, Weighed<T>> results =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MOST_LINES_KEPT)
            .<Key, Weighed<T>>weigher((key, own) -> own.lines)
            .build();

    private record Weighed<T>(Supplier<T> result, int lines) {}

    Supplier<T> of(List<Section> before, List<Section> after, Mask mask, Supplier<T> compute) {
      // A step on one huge unit can share its two alignments too.
      int lines = Math.min(linesOf(before) + linesOf(after), MOST_LINES_KEPT / 2 - 1);
      return results
          .asMap()
          .computeIfAbsent(
              new Key(keys(before), keys(after), mask),
              unused -> new Weighed<>(Suppliers.memoize(compute::get), lines + 1))
          .result;
    }
  }

  @Override
  public Alignment align(List<Section> before, List<Section> after, Mask mask) {
    return alignment(before, after, mask).get();
  }

  /**
   * Visits the steps of a run in the order of their endings, while the texts of those that follow
   * are lined up under these masks. The second visitor has a thread of its own, and must read no
   * lines of an alignment.
   */
  void visit(
      RunView run, List<Mask> masks, Consumer<RecordedStep> first, Consumer<RecordedStep> second) {
    List<RecordedStep> steps = run.ended().toList();
    long[] linesUpTo = new long[steps.size() + 1];
    Deque<Future<?>> behind = new ArrayDeque<>();
    for (int done = 0, ahead = 0; done < steps.size(); done++) {
      for (;
          ahead < steps.size() && linesUpTo[ahead] - linesUpTo[done] < MOST_LINES_AHEAD;
          ahead++) {
        linesUpTo[ahead + 1] = linesUpTo[ahead] + start(run, steps.get(ahead), masks);
      }
      RecordedStep step = steps.get(done);
      run.report("packing", done);
      first.accept(step);
      behind.add(
          follower.submit(
              () -> {
                if (!closed) {
                  second.accept(step);
                }
              }));
      if (behind.size() > MOST_STEPS_BEHIND) {
        await(behind.remove());
      }
    }
    behind.forEach(SharedAlignments::await);
  }

  /** Returns how many lines it has set the workers to. */
  private long start(RunView run, RecordedStep step, List<Mask> masks) {
    long lines = 0;
    for (Difference.Part part : run.change(step).map(Difference::parts).orElse(List.of())) {
      for (int i = 0; i < masks.size() && lines < MOST_LINES_AHEAD; i++) {
        lines += linesOf(part.before()) + linesOf(part.after());
        Supplier<Alignment> alignment = alignment(part.before(), part.after(), masks.get(i));
        // A failure is not remembered, so whoever asks for this alignment meets it again.
        Future<?> unused = workers.submit(() -> closed ? null : alignment.get());
      }
    }
    return lines;
  }

  private Supplier<Alignment> alignment(List<Section> before, List<Section> after, Mask mask) {
    return alignments.of(
        before, after, mask, () -> new Alignment(before, after, mask, text -> parse(text, mask)));
  }

  @Override
  public UnitListing parse(List<Section> text, Mask mask) {
    return listings.of(List.of(), text, mask, () -> UnitListing.withSpellings(text, mask)).get();
  }

  private static void await(Future<?> task) {
    try {
      Futures.getUnchecked(task);
    } catch (UncheckedExecutionException | ExecutionError e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }

  private static int linesOf(List<Section> sections) {
    return sections.stream().mapToInt(Section::lineCount).sum();
  }

  private static List<Texts.PieceKey> keys(List<Section> sections) {
    return sections.stream().map(Texts.PieceKey::new).toList();
  }

  /** To interrupt a thread would close the file that it is reading, for everyone. */
  @Override
  public void close() {
    closed = true;
    workers.shutdown();
    follower.shutdown();
  }
}
