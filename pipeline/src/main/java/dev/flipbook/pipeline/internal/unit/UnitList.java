package dev.flipbook.pipeline.internal.unit;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.pipeline.internal.analysis.AnalysisManager;
import dev.flipbook.pipeline.internal.analysis.AnalysisResult;
import dev.flipbook.pipeline.internal.structure.Structure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The units that a {@link ForEach} is working on, which its workers share. */
public final class UnitList<M, U> {
  private final M container;
  private final List<U> units;
  private final Function<? super U, String> namer;
  private final @Nullable BiFunction<M, List<U>, M> rebuild;
  private final UnitState outer;
  private final @Nullable AnalysisManager containerAnalyses;

  /**
   * As they were at the start. One that used a unit's result would otherwise fall halfway through.
   */
  private final List<AnalysisResult<?, ?>> containerResults;

  /** Stands for this list in the cache of analyses, which must not keep the units alive. */
  private final Object token = new Object();

  private final boolean oneStep;
  private UnitPath @Nullable [] paths;
  private volatile @Nullable Set<Object> members;
  private boolean exclusive;
  private volatile boolean replacedAny;

  public UnitList(
      M container,
      Collection<? extends U> units,
      Function<? super U, String> namer,
      @Nullable BiFunction<M, List<U>, M> rebuild,
      UnitState outer,
      boolean oneStep) {
    this.oneStep = oneStep;
    this.container = container;
    this.units = new ArrayList<>(units);
    this.namer = namer;
    this.rebuild = rebuild;
    this.outer = outer;
    this.containerAnalyses = outer.existingAnalysesOf(container);
    this.containerResults =
        containerAnalyses == null ? List.of() : containerAnalyses.validResults();
  }

  public int size() {
    return units.size();
  }

  public U get(int index) {
    return units.get(index);
  }

  public void replace(int index, U unit) {
    if (unit != units.get(index)) {
      units.set(index, unit);
      if (!replacedAny) {
        replacedAny = true;
      }
    }
  }

  public M container() {
    return container;
  }

  /** Returns whether an object is the container, one of its units, or a global of it. */
  boolean isMadeOf(Object object) {
    Set<Object> known = members;
    if (known == null) {
      known = Structure.namedParts(container);
      known.addAll(units);
      members = known;
    }
    return object == container || known.contains(object);
  }

  public UnitState outer() {
    return outer;
  }

  Object token() {
    return token;
  }

  /** Returns whether all units are worked on in one step. */
  public boolean isOneStep() {
    return oneStep;
  }

  boolean isInPlace() {
    return rebuild == null;
  }

  /** Returns whether a {@link ForEach} inside this one must keep to its thread. */
  boolean isExclusive() {
    return exclusive;
  }

  public void makeExclusive() {
    exclusive = true;
  }

  /**
   * Names every unit before a pass can rename one. A key must not depend on the threads, so a name
   * that stands twice gets a suffix, as in {@code f~2}.
   */
  public UnitList<M, U> named() {
    UnitPath around = outer.path();
    Map<String, Integer> seen = new HashMap<>(2 * units.size());
    paths = new UnitPath[units.size()];
    for (int i = 0; i < paths.length; i++) {
      String given = givenName(i);
      String name = given;
      while (seen.putIfAbsent(name, 1) != null) {
        name = given + "~" + seen.merge(given, 1, Integer::sum);
      }
      paths[i] = around.child(name);
    }
    return this;
  }

  /** When nobody watches, a unit is named only for the report of a failure. */
  public UnitPath pathOf(int index) {
    return paths != null ? paths[index] : outer.path().child(givenName(index));
  }

  /** Only watching needs names, so a unit that has none must not make it fail. */
  private String givenName(int index) {
    try {
      String name = namer.apply(units.get(index));
      return name == null || name.isEmpty() ? "~" + (index + 1) : name;
    } catch (RuntimeException e) {
      return "~" + (index + 1);
    }
  }

  /** Returns the container with the units as they are now. */
  public M result() {
    return rebuild != null && replacedAny ? rebuilt(units) : container;
  }

  /** Returns the container as it would be with this IR in the place of one unit. */
  @SuppressWarnings("unchecked") // It is the input or the output of a step on that unit.
  public M with(int index, Object unit) {
    if (rebuild == null || unit == units.get(index)) {
      return result();
    }
    List<U> now = new ArrayList<>(units);
    now.set(index, (U) unit);
    return rebuilt(now);
  }

  private M rebuilt(List<U> now) {
    return requireNonNull(
        requireNonNull(rebuild).apply(container, new ArrayList<>(now)),
        "the function that puts the units back returned null");
  }

  @SuppressWarnings("unchecked") // A result holds what its own analysis computed.
  public <V, R> @Nullable AnalysisResult<V, R> containerResult(Analysis<V, R> analysis) {
    for (int i = 0; i < containerResults.size(); i++) {
      if (containerResults.get(i).analysis() == analysis) {
        return (AnalysisResult<V, R>) containerResults.get(i);
      }
    }
    return null;
  }

  void listContainerResults(List<AnalysisResult<?, ?>> all) {
    if (containerAnalyses != null && isInPlace()) {
      containerAnalyses.listInto(all, /* withParts= */ false);
    }
  }
}
