package dev.flipbook.dump.read.internal.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Lines;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Matching;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the steps at which two compiles chose differently, and weighs them.
 *
 * <p>Once two texts differ, nearly every pass makes other edits in each, though it only carries the
 * difference along. So a step counts by how much further apart it leaves the two texts of a unit,
 * and counts the less the further apart they were: what follows from a decision is lighter than the
 * decision itself. A step counts little if later ones take its work back, as when it only respells
 * an operation for the next pass.
 */
public final class Decisions {
  /** The distance between the inputs at which a step's weight is halved. */
  private static final double HALVING_DISTANCE = 3;

  private static final Pattern WORD = Pattern.compile("[\\w.$]++");

  private final Side first;
  private final Side second;
  private final Mask mask;
  private final List<Choice> choices = new ArrayList<>();

  /** By unit, how far apart its two last texts are. */
  private final Map<String, Integer> distances = new HashMap<>();

  /** By unit, how far apart its texts have been at most. A pass that tidies up undoes no choice. */
  private final Map<String, Integer> widest = new HashMap<>();

  /** By unit, the choices since its texts last had the same operations in the same order. */
  private final ListMultimap<String, Choice> standing = ArrayListMultimap.create();

  /** By unit, a choice whose result is not yet seen, as after a pass that prints only its loop. */
  private final Map<String, Choice> unmeasured = new HashMap<>();

  /** By unit, the last steps that may have changed it since it was last shown whole. */
  private final Map<String, Comparer.Pair> unseen = new HashMap<>();

  /** A step at which the compiles chose differently. One of them may lack the step. */
  public static final class Choice {
    private final UnitPath unit;
    private final Comparer.Pair steps;
    private final int order;
    private final int given;
    private final boolean sameInput;
    private int growth;
    private boolean undone;

    private Choice(UnitPath unit, Comparer.Pair steps, int order, int given, boolean sameInput) {
      this.unit = unit;
      this.steps = steps;
      this.order = order;
      this.given = given;
      this.sameInput = sameInput;
    }

    public UnitPath unit() {
      return unit;
    }

    public Comparer.Pair steps() {
      return steps;
    }

    public String pass() {
      return requireNonNull(steps.first() != null ? steps.first() : steps.second()).name();
    }

    /** Returns its place among the choices, in the order of the compile. */
    public int order() {
      return order;
    }

    /** Returns whether the step was given the same text of the unit in both compiles. */
    public boolean hasSameInput() {
      return sameInput;
    }

    /** Returns how many instructions further apart it left the texts. */
    public int growth() {
      return growth;
    }

    /**
     * By the logarithm, a pass that copies much code does not outweigh the choice that led to it.
     */
    public double weight() {
      return Math.log1p(Math.max(undone ? 0 : growth, 0.5))
          * HALVING_DISTANCE
          / (HALVING_DISTANCE + given);
    }
  }

  /** One of the two compiles, as far as it has been followed. */
  private final class Side {
    final RunView run;
    final Map<String, List<Section>> last = new HashMap<>();

    /** By unit, the position of the last step that shows it. */
    final Map<String, Integer> lastSights = new HashMap<>();

    int position = -1;

    Side(RunView run) {
      this.run = run;
      run.steps()
          .forEach(
              step ->
                  step.units()
                      .forEach(unit -> lastSights.merge(key(unit), step.position(), Math::max)));
    }

    /** Returns each unit's sections. An IR that has no units is one. */
    Map<String, List<Section>> units(@Nullable Listing listing) {
      List<Section> sections =
          listing == null || listing.extent() == Extent.FRAGMENT
              ? List.of()
              : run.sections(listing);
      boolean divided = sections.stream().anyMatch(section -> !section.unit().isWhole());
      return sections.stream()
          .filter(section -> !divided || !section.unit().isWhole())
          .collect(
              Collectors.groupingBy(
                  section -> key(section.unit()), LinkedHashMap::new, Collectors.toList()));
    }

    /** Plays a step, and returns the former text of each unit that it may have changed. */
    Map<String, List<Section>> play(@Nullable RecordedStep step) {
      Map<String, List<Section>> former = new LinkedHashMap<>();
      if (step == null) {
        return former;
      }
      position = step.position();
      Map<String, List<Section>> before = units(step.before());
      Map<String, List<Section>> after = units(step.after());
      last.putAll(before);
      after.forEach(
          (unit, text) -> {
            List<Section> old = last.put(unit, text);
            if (old != null && !step.leftIrAlone() && !Section.same(old, text)) {
              former.put(unit, old);
            }
          });
      if (step.after() != null && step.after().extent() == Extent.WHOLE) {
        last.keySet().retainAll(after.keySet());
      }
      return former;
    }
  }

  private Decisions(RunView first, RunView second) {
    this.mask = first.mask().withRenames(true).acrossRuns();
    this.first = new Side(first.with(mask));
    this.second = new Side(second.with(mask));
  }

  /** Returns the choices among some pairs of steps, the weightiest first. */
  static List<Choice> of(RunView first, RunView second, List<Comparer.Pair> pairs) {
    Decisions decisions = new Decisions(first, second);
    // A step's children have told what it did.
    Set<Long> parents =
        first.steps().stream()
            .map(step -> step.details().parent())
            .filter(parent -> parent >= 0)
            .collect(Collectors.toSet());
    int done = 0;
    for (Comparer.Pair pair : pairs) {
      first.report("weighing", done++);
      decisions.follow(pair, pair.first() == null || !parents.contains(pair.first().number()));
    }
    return decisions.choices.stream()
        .sorted(Comparator.comparingDouble(Choice::weight).reversed())
        .toList();
  }

  private String key(UnitPath unit) {
    return mask.apply(unit.toString());
  }

  private void follow(Comparer.Pair pair, boolean counts) {
    Map<String, List<Section>> ours = first.play(pair.first());
    Map<String, List<Section>> theirs = second.play(pair.second());
    if (!counts) {
      return;
    }
    if (hidesWork(pair.first()) || hidesWork(pair.second())) {
      noteUnmeasured(pair);
    }
    for (String unit : Sets.union(ours.keySet(), theirs.keySet())) {
      List<Section> a = first.last.get(unit);
      List<Section> b = second.last.get(unit);
      if (a != null
          && b != null
          && isAlive(first, pair.first(), unit)
          && isAlive(second, pair.second(), unit)) {
        weigh(
            pair,
            unit,
            new Texts(ours.getOrDefault(unit, a), theirs.getOrDefault(unit, b)),
            new Texts(a, b));
      }
    }
  }

  /** GCC says nothing when it drops a function. It only prints it no more. */
  private static boolean isAlive(Side side, @Nullable RecordedStep step, String unit) {
    return step != null || side.lastSights.getOrDefault(unit, Integer.MAX_VALUE) >= side.position;
  }

  /** A unit's text in each compile. */
  private record Texts(List<Section> ours, List<Section> theirs) {}

  private void weigh(Comparer.Pair pair, String unit, Texts before, Texts after) {
    UnitPath path = after.ours.get(0).unit();
    Multiset<Long> apart = apart(before);
    Multiset<Long> left = apart(after);
    int given = apart.size();
    distances.put(unit, left.size());
    int earlier = widest.getOrDefault(unit, 0);
    widest.merge(unit, left.size(), Math::max);
    if (earlier > 0
        && left.isEmpty()
        && operations(first, after.ours).equals(operations(second, after.theirs))) {
      standing.removeAll(unit).forEach(choice -> choice.undone = true);
      widest.remove(unit);
    }
    // More of what differed already is a copy of it, as when both unroll a loop.
    int reached =
        Math.min(left.size(), given + Multisets.filter(left, kind -> !apart.contains(kind)).size());
    Choice waiting = unmeasured.remove(unit);
    Comparer.Pair hidden = unseen.remove(unit);
    boolean doubted = isDoubted(pair.first(), path) || isDoubted(pair.second(), path);
    if (waiting != null && doubted) {
      waiting.growth = Math.max(0, reached - given);
      return;
    }

    if (reached > given) {
      given +=
          Math.min(
              inlinedDistance(unit, before.ours, after.ours),
              inlinedDistance(unit, before.theirs, after.theirs));
    }
    boolean sameInput = given == 0 && areAlike(before.ours, before.theirs);
    boolean chose =
        sameInput
            ? reached > 0 || !areAlike(after.ours, after.theirs)
            : reached > given
                || areAlike(before.ours, after.ours) != areAlike(before.theirs, after.theirs);
    if (chose) {
      Choice choice =
          new Choice(
              path,
              doubted && hidden != null ? hidden : pair,
              choices.size(),
              Math.max(given, earlier),
              sameInput);
      choice.growth = Math.max(0, reached - given);
      choices.add(choice);
      standing.put(unit, choice);
    }
  }

  /**
   * Returns how far apart the units are whose calls a step removed. To inline them both times is no
   * choice.
   */
  private int inlinedDistance(String unit, List<Section> before, List<Section> after) {
    Multiset<String> calls = mentions(before);
    Multisets.removeOccurrences(calls, mentions(after));
    return calls.stream()
        .filter(callee -> !callee.equals(unit))
        .mapToInt(callee -> distances.getOrDefault(callee, 0))
        .sum();
  }

  private Multiset<String> mentions(List<Section> text) {
    return new Lines(text)
        .stream()
            .flatMap(line -> WORD.matcher(line).results())
            .map(MatchResult::group)
            .filter(distances::containsKey)
            .collect(Collectors.toCollection(HashMultiset::create));
  }

  private static boolean hidesWork(@Nullable RecordedStep step) {
    Listing after = step == null ? null : step.after();
    return step != null
        && !step.leftIrAlone()
        && (after == null || after.extent() == Extent.FRAGMENT);
  }

  /** Takes a pair that does not show its unit whole. The next one that does will measure it. */
  private void noteUnmeasured(Comparer.Pair pair) {
    RecordedStep a = pair.first();
    RecordedStep b = pair.second();
    List<UnitPath> units = requireNonNull(a != null ? a : b).units();
    String unit = units.size() == 1 ? key(units.get(0)) : "";
    List<Section> ours = first.last.get(unit);
    List<Section> theirs = second.last.get(unit);
    if (units.size() != 1 || ours == null || theirs == null || unmeasured.containsKey(unit)) {
      return;
    }
    int given = distance(new Texts(ours, theirs));
    Optional<Boolean> changed = a == null ? Optional.of(false) : first.run.changed(a);
    Optional<Boolean> other = b == null ? Optional.of(false) : second.run.changed(b);
    if (changed.orElse(true) || other.orElse(true)) {
      unseen.put(unit, pair);
    }
    boolean chose = changed.isPresent() && other.isPresent() && !changed.equals(other);
    if (!chose && a != null && b != null && hidesWork(a) && hidesWork(b)) {
      List<Section> loop = first.run.sections(a.after());
      List<Section> twin = second.run.sections(b.after());
      chose = loop.isEmpty() != twin.isEmpty() || distance(new Texts(loop, twin)) > given;
    }
    if (chose) {
      Choice choice =
          new Choice(
              units.get(0),
              pair,
              choices.size(),
              Math.max(given, widest.getOrDefault(unit, 0)),
              given == 0 && areAlike(ours, theirs));
      choices.add(choice);
      standing.put(unit, choice);
      unmeasured.put(unit, choice);
    }
  }

  private static boolean isDoubted(@Nullable RecordedStep step, UnitPath unit) {
    return step != null && step.doubts(unit);
  }

  private int distance(Texts texts) {
    return apart(texts).size();
  }

  private Multiset<Long> apart(Texts texts) {
    return Section.same(texts.ours, texts.theirs)
        ? ImmutableMultiset.of()
        : operations(first, texts.ours).apartFrom(operations(second, texts.theirs));
  }

  private Operations operations(Side side, List<Section> text) {
    return Operations.of(side.run.aligner().parse(text, mask), mask);
  }

  /** Only some dumps define their attributes and metadata, so those don't count. */
  private boolean areAlike(List<Section> one, List<Section> other) {
    if (Section.same(one, other)) {
      return true;
    }
    Matching lines =
        new Matching(first.run.aligner().parse(one, mask), first.run.aligner().parse(other, mask));
    int[] unchanged = lines.unchanged();
    return IntStream.range(0, lines.after().size())
            .allMatch(
                line ->
                    lines.after().isDecoration(line)
                        || (lines.oldLine(line) >= 0 && unchanged[lines.oldLine(line)] >= 0))
        && IntStream.range(0, unchanged.length)
            .allMatch(line -> lines.before().isDecoration(line) || unchanged[line] >= 0);
  }
}
