package dev.flipbook.dump.read.internal.build;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.internal.build.RunPair.PassCost;
import dev.flipbook.dump.read.internal.format.flipbook.FlipbookFormat;
import dev.flipbook.dump.read.internal.query.RunAccess;
import dev.flipbook.pipeline.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What differs between two builds.
 *
 * @param runs those that differ first, with the largest growth first
 * @param passes the largest regressions first
 */
public record BuildComparison(List<RunPair> runs, List<PassChange> passes) {
  /**
   * Compares the runs of two directories by name, on all cores, with two runs open on each.
   *
   * @param opener opens a run, with the filters and the masks that the comparison is to have
   */
  public static BuildComparison of(
      Path first, Path second, Function<Path, Run> opener, Consumer<String> progress) {
    Map<String, Path> ours = byName(first);
    Map<String, Path> theirs = byName(second);
    List<String> names = List.copyOf(new TreeSet<>(Sets.union(ours.keySet(), theirs.keySet())));
    AtomicInteger done = new AtomicInteger();
    List<RunPair> runs =
        names.parallelStream()
            .map(
                name -> {
                  RunPair pair = compare(name, ours.get(name), theirs.get(name), opener);
                  synchronized (done) {
                    progress.accept(
                        "compared " + done.incrementAndGet() + " of " + names.size() + " runs");
                  }
                  return pair;
                })
            .sorted(
                Comparator.comparing((RunPair pair) -> !pair.differs())
                    .thenComparingInt(pair -> -pair.growth()))
            .toList();
    return new BuildComparison(runs, passesOf(runs));
  }

  public boolean differ() {
    return runs.stream().anyMatch(RunPair::differs);
  }

  /**
   * A run's name is its own, or else its directory's. Several of one name are paired in the order
   * of their directories.
   */
  public static Map<String, Path> byName(Path build) {
    Map<String, Path> runs = new HashMap<>();
    Multiset<String> seen = HashMultiset.create();
    for (Path run : Run.runsIn(build)) {
      String name = FlipbookFormat.nameOf(run).orElse(build.relativize(run).toString());
      int earlier = seen.add(name, 1);
      runs.put(earlier == 0 ? name : name + "#" + (earlier + 1), run);
    }
    return runs;
  }

  private static RunPair compare(
      String name, @Nullable Path first, @Nullable Path second, Function<Path, Run> opener) {
    if (first == null || second == null) {
      return RunPair.uncompared(
          name,
          first,
          second,
          true,
          "only the " + (first == null ? "second" : "first") + " build has it");
    }
    try (Run a = opener.apply(first);
        Run b = opener.apply(second)) {
      return RunPairs.compare(name, RunAccess.viewOf(a), RunAccess.viewOf(b));
    } catch (InputException e) {
      return RunPair.uncompared(name, first, second, null, String.valueOf(e.getMessage()));
    }
  }

  private static List<PassChange> passesOf(List<RunPair> runs) {
    ListMultimap<String, PassCost> costs = MultimapBuilder.treeKeys().arrayListValues().build();
    Multiset<String> partingRuns = HashMultiset.create();
    Multiset<String> partingFunctions = HashMultiset.create();
    for (RunPair run : runs) {
      run.passes().forEach(costs::put);
      Optional.ofNullable(run.pass()).ifPresent(partingRuns::add);
      run.functions().stream()
          .map(RunPair.Function::pass)
          .filter(Objects::nonNull)
          .forEach(partingFunctions::add);
    }
    Noise noise = new Noise(costs.values().stream());
    boolean timed =
        costs.values().stream().anyMatch(cost -> cost.firstNanos() > 0)
            && costs.values().stream().anyMatch(cost -> cost.secondNanos() > 0);
    List<PassChange> passes = new ArrayList<>();
    for (String pass : costs.keySet()) {
      PassCost sum = costs.get(pass).stream().reduce(PassCost::plus).orElseThrow();
      passes.add(
          new PassChange(
              pass,
              partingRuns.count(pass),
              partingFunctions.count(pass),
              sum.lines(),
              sum.firstNanos(),
              sum.secondNanos(),
              timed ? noise.covers(costs.get(pass)) : null));
    }
    passes.sort(
        Comparator.comparingInt(PassChange::runs)
            .thenComparingLong(pass -> Boolean.FALSE.equals(pass.withinNoise()) ? pass.nanos() : 0)
            .thenComparingInt(PassChange::functions)
            .thenComparingLong(pass -> Math.abs(pass.lines()))
            .reversed());
    return passes;
  }
}
