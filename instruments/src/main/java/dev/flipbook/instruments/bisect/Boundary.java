package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.Verdict;
import dev.flipbook.pipeline.FlipbookException;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds the item, a step or a rewrite, at which a program turns from good to bad, by allowing
 * prefixes of a list. The whole list is taken to be bad.
 *
 * <p>The answer is confirmed from both sides. If no two runs have disagreed, the last good prefix
 * must be good five times and the first bad one bad three times. Otherwise the two are run in turn
 * until the bad one has been bad nine times, and the good one never. If the item were innocent the
 * two would be alike, and however the test errs, that would happen about 1 time in 500.
 *
 * @param <T> the type of the items
 */
final class Boundary<T> {
  private static final int BAD_RUNS = 3;
  private static final int BAD_RUNS_WHEN_FLAKY = 9;

  /** A fault that shows more rarely than once in this many runs can't be pinned down. */
  private static final int MOST_RUNS_PER_BAD = 12;

  private static final int MOST_FALSE_ANSWERS = 5;

  private final Trials trials;
  private final List<T> items;
  private final Kind<T> kind;

  /**
   * How to treat the items.
   *
   * @param noun what an item is called
   * @param none describes the run that allows no item
   * @param plan makes the plan that allows a prefix
   * @param likely says which items to suspect first
   */
  record Kind<T>(
      String noun,
      String none,
      Function<List<T>, Plan> plan,
      Function<T, String> label,
      Predicate<T> likely) {}

  /** The first bad item, with the plans on either side of it. */
  record Found<T>(T item, int index, Plan lastGood, Plan firstBad) {}

  private Boundary(Trials trials, List<T> items, Kind<T> kind) {
    this.trials = trials;
    this.items = items;
    this.kind = kind;
  }

  /**
   * Searches. Returns nothing if the program is not good with none of the items.
   *
   * @throws FlipbookException if the runs don't single out an item
   */
  static <T> Optional<Found<T>> find(Trials trials, List<T> items, Kind<T> kind) {
    return new Boundary<>(trials, items, kind).find();
  }

  private Optional<Found<T>> find() {
    int bad = items.size();
    for (int attempt = 0; attempt < MOST_FALSE_ANSWERS; attempt++) {
      if (judge(0) != Verdict.GOOD) {
        return Optional.empty();
      }
      bad = narrow(bad);
      if (isConfirmed(bad)) {
        return Optional.of(new Found<>(items.get(bad - 1), bad - 1, plan(bad - 1), plan(bad)));
      }
      if (--bad == 0) {
        return Optional.empty();
      }
      if (attempt > 0) {
        trials.repeatMore();
      }
    }
    throw notRepeatable();
  }

  /** Returns the length of the first bad prefix. The runs of earlier attempts are reused. */
  private int narrow(int knownBad) {
    int good = 0;
    int bad = items.size();
    NavigableSet<Integer> unknown = new TreeSet<>();
    while (bad - good > 1) {
      int next =
          unknown.subSet(good, bad).isEmpty() ? split(good, bad) : avoiding(unknown, good, bad);
      switch (next >= knownBad ? Verdict.BAD : judge(next)) {
        case GOOD -> good = next;
        case BAD -> bad = next;
        case UNKNOWN -> unknown.add(next);
      }
    }
    return bad;
  }

  /**
   * Halves the likely items, and then tries both sides of the one that is left. The other items
   * before the cut run too, so leaving them out of the search wakes nothing; and if one of them is
   * to blame after all, those two runs show it, and the search goes on among them.
   */
  private int split(int good, int bad) {
    int[] likely = IntStream.range(good, bad).filter(i -> kind.likely.test(items.get(i))).toArray();
    if (likely.length == 0) {
      return (good + bad) >>> 1;
    }
    int middle = likely[(likely.length - 1) / 2];
    return middle + 1 < bad ? middle + 1 : middle;
  }

  /** Closes in from both ends on a stretch where the program can't tell. */
  private int avoiding(NavigableSet<Integer> unknown, int good, int bad) {
    NavigableSet<Integer> stretch = unknown.subSet(good, false, bad, false);
    if (stretch.first() - good > 1) {
      return (good + stretch.first()) >>> 1;
    }
    if (bad - stretch.last() > 1) {
      return (stretch.last() + bad) >>> 1;
    }
    throw new Inconclusive(
        "the first bad "
            + kind.noun
            + " is one of "
            + kind.label.apply(items.get(good))
            + " to "
            + kind.label.apply(items.get(bad - 1))
            + ": between them the command can't tell");
  }

  /** Returns false if the prefix before this one turns out to be bad too. */
  private boolean isConfirmed(int bad) {
    if (!trials.isFlaky()) {
      trials.confirm(plan(bad - 1), describe(bad - 1));
    }
    Trials.Tally tally = trials.tally(plan(bad));
    while (!trials.isFlaky() && tally.count(Verdict.BAD) < BAD_RUNS) {
      if (run(bad) != Verdict.BAD) {
        trials.noteContradiction();
      }
    }
    if (trials.tally(plan(bad - 1)).count(Verdict.BAD) > 0) {
      return false;
    }
    return !trials.isFlaky() || differInTurn(bad);
  }

  private boolean differInTurn(int bad) {
    for (int turns = 0, seen = 0; seen < BAD_RUNS_WHEN_FLAKY; turns++) {
      if (turns == MOST_RUNS_PER_BAD * (seen + 1)) {
        throw notRepeatable();
      }
      Verdict without = run(bad - 1);
      if (without == Verdict.BAD) {
        return false;
      }
      seen += without == Verdict.GOOD && run(bad) == Verdict.BAD ? 1 : 0;
    }
    return true;
  }

  private Verdict judge(int count) {
    return trials.judge(plan(count), describe(count));
  }

  private Verdict run(int count) {
    return trials.run(plan(count), describe(count));
  }

  private Plan plan(int count) {
    return kind.plan.apply(items.subList(0, count));
  }

  private String describe(int count) {
    return count == 0
        ? kind.none
        : "up to "
            + kind.label.apply(items.get(count - 1))
            + " ("
            + count
            + " of "
            + items.size()
            + ")";
  }

  static Inconclusive notRepeatable() {
    return new Inconclusive(
        "the command is not repeatable: the same passes gave different results");
  }

  /** The runs do not single out an item. */
  static final class Inconclusive extends FlipbookException {
    private static final long serialVersionUID = 1L;

    private Inconclusive(String reason) {
      super(reason);
    }
  }
}
