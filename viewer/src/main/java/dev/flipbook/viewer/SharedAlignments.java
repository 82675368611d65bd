package dev.flipbook.viewer;

import com.google.common.base.Suppliers;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Aligner;
import dev.flipbook.listing.Alignment;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Lines each pair of texts up once for all the questions that a page asks of a step, and works
 * ahead on the other cores. Only one thread may call it.
 */
final class SharedAlignments implements Aligner, AutoCloseable {
  /** An alignment takes some 400 bytes for each line. */
  private static final int MOST_LINES_KEPT = 300_000;

  private static final int MOST_LINES_AHEAD = MOST_LINES_KEPT / 5;

  /** So many are kept whatever their size, which lets a step on one huge unit share them too. */
  private static final int FEWEST_KEPT = 2;

  private final Map<Key, Entry> entries = new LinkedHashMap<>();
  private final ExecutorService workers =
      Executors.newFixedThreadPool(Math.max(1, Runtime.getRuntime().availableProcessors() - 1));
  private long linesKept;
  private volatile boolean closed;

  private record Key(List<Texts.PieceKey> before, List<Texts.PieceKey> after, Mask mask) {}

  private record Entry(Supplier<Alignment> alignment, long lines) {}

  @Override
  public Alignment align(List<Section> before, List<Section> after, Mask mask) {
    return entry(before, after, mask).alignment.get();
  }

  /** Visits some steps, while the texts of those that follow are lined up under these masks. */
  void visit(
      RunView run, List<RecordedStep> steps, List<Mask> masks, Consumer<RecordedStep> visitor) {
    long[] linesUpTo = new long[steps.size() + 1];
    for (int done = 0, ahead = 0; done < steps.size(); done++) {
      for (;
          ahead < steps.size() && linesUpTo[ahead] - linesUpTo[done] < MOST_LINES_AHEAD;
          ahead++) {
        linesUpTo[ahead + 1] = linesUpTo[ahead] + start(run, steps.get(ahead), masks);
      }
      run.report("packing", done);
      visitor.accept(steps.get(done));
    }
  }

  /** Returns how many lines it has set the workers to. */
  private long start(RunView run, RecordedStep step, List<Mask> masks) {
    long lines = 0;
    for (Difference.Part part : run.change(step).map(Difference::parts).orElse(List.of())) {
      for (int i = 0; i < masks.size() && lines < MOST_LINES_AHEAD; i++) {
        Entry entry = entry(part.before(), part.after(), masks.get(i));
        lines += entry.lines;
        // A failure is not remembered, so whoever asks for this alignment meets it again.
        Future<?> unused = workers.submit(() -> closed ? null : entry.alignment.get());
      }
    }
    return lines;
  }

  private Entry entry(List<Section> before, List<Section> after, Mask mask) {
    Key key = new Key(keys(before), keys(after), mask);
    Entry entry = entries.remove(key);
    if (entry == null) {
      long lines =
          Stream.concat(before.stream(), after.stream()).mapToLong(Section::lineCount).sum();
      entry = new Entry(Suppliers.memoize(() -> new Alignment(before, after, mask)), lines);
      linesKept += lines;
    }
    entries.put(key, entry);
    for (Iterator<Entry> oldest = entries.values().iterator();
        linesKept > MOST_LINES_KEPT && entries.size() > FEWEST_KEPT;
        oldest.remove()) {
      linesKept -= oldest.next().lines;
    }
    return entry;
  }

  private static List<Texts.PieceKey> keys(List<Section> sections) {
    return sections.stream().map(Texts.PieceKey::new).toList();
  }

  /** To interrupt a worker would close the file that it is reading, for everyone. */
  @Override
  public void close() {
    closed = true;
    workers.shutdown();
  }
}
