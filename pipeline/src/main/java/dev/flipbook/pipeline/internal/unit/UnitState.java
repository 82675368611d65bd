package dev.flipbook.pipeline.internal.unit;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.PipelineRun;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.pipeline.internal.analysis.AnalysisManager;
import dev.flipbook.pipeline.internal.analysis.AnalysisResult;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What lasts from one step to the next while a thread works on one unit: its name, its analyses,
 * and what the steps said of their changes. Outside a {@link ForEach} the unit is the whole IR, and
 * the state lasts as long as the outermost pipeline. A worker of a {@code ForEach} has one state,
 * which it moves from unit to unit.
 */
public final class UnitState {
  private final @Nullable UnitList<?, ?> list;
  private int index;

  /** The indexes of the units of the calls of {@link Scope#map} that this thread works for. */
  private List<Integer> mapPosition = List.of();

  /** How many calls of {@code apply} are running. A {@code ForEach} counts as one. */
  private int depth;

  /** The IR that the running pass got. */
  private @Nullable Object input;

  private @Nullable PipelineRun run;
  private @Nullable AnalysisManager analyses;

  /** How many steps have ended without calling {@link Scope#unchanged}. Child steps don't count. */
  private long changes;

  /** Whether an enclosing IR has results, so that it matters what every step here preserves. */
  private boolean tracksPreserved;

  /** What every step so far has preserved; null while none has changed anything. */
  private @Nullable List<Analysis<?, ?>> preserved;

  /** Whether this is the state of a worker of a {@link ForEach}, and not a detached copy. */
  private boolean worker;

  /** Makes the state of a thread that is running no pipeline. */
  public UnitState() {
    this.list = null;
  }

  /** Makes the state of a worker of a {@link ForEach}. */
  public UnitState(UnitList<?, ?> list, boolean tracksPreserved) {
    this.list = list;
    this.worker = true;
    this.depth = 1;
    this.tracksPreserved = tracksPreserved;
    this.run = list.outer().run;
  }

  private UnitState(UnitState original) {
    this.list = original.list;
    this.index = original.index;
    this.run = original.run;
    this.mapPosition = original.mapPosition;
  }

  /**
   * Returns a state for the same unit that shares no results, for passes that are not its steps.
   */
  public UnitState detached() {
    return new UnitState(this);
  }

  /** Returns a detached state for one unit of a {@link Scope#map}. */
  public UnitState detached(int mapIndex) {
    UnitState state = new UnitState(this);
    state.mapPosition = positionOf(mapIndex);
    return state;
  }

  private List<Integer> positionOf(int inner) {
    return mapPosition.isEmpty()
        ? List.of(inner)
        : Stream.concat(mapPosition.stream(), Stream.of(inner)).toList();
  }

  // The pipeline.

  /** Notes a call of {@code apply}, and returns what {@link #leave} needs. */
  public @Nullable Object enter() {
    depth++;
    return input;
  }

  public void leave(@Nullable Object outerInput) {
    setInput(outerInput);
    if (--depth == 0 && analyses != null) {
      analyses = null;
    }
  }

  /** It compares first, since storing a reference costs the collector's barrier. */
  public void setInput(@Nullable Object ir) {
    if (input != ir) {
      input = ir;
    }
  }

  public @Nullable PipelineRun run() {
    return run;
  }

  public void setRun(@Nullable PipelineRun run) {
    this.run = run;
  }

  // The unit.

  public UnitPath path() {
    return list == null ? UnitPath.WHOLE : list.pathOf(index);
  }

  public List<Integer> mapPosition() {
    return mapPosition;
  }

  /** Returns whether a step that starts or ends now is a member of the {@link ForEach} itself. */
  private boolean isAtAMember() {
    return worker && depth == 1;
  }

  public boolean isInsideForEach() {
    return list != null;
  }

  /** Returns whether a {@link ForEach} inside this unit must keep to the calling thread. */
  public boolean keepsToItsThread() {
    return list != null && (list.isExclusive() || list.outer().keepsToItsThread());
  }

  /** Returns the list of units of which the IR of a step that starts or ends now is one. */
  public @Nullable UnitList<?, ?> listOfStep() {
    return list != null && (isAtAMember() || list.isInPlace()) ? list : null;
  }

  /** Returns whether an object is an IR around this unit, or one of the units in such an IR. */
  public boolean isBeyond(Object object) {
    return list != null && (list.isMadeOf(object) || list.outer().isBeyond(object));
  }

  public int index() {
    return index;
  }

  public void beginUnit(int index, Object unit) {
    this.index = index;
    if (requireNonNull(list).isOneStep()) {
      mapPosition = list.outer().positionOf(index);
    }
    AnalysisManager outer = list.outer().analyses;
    if (outer != null || analyses != null) {
      analyses = outer == null ? null : outer.takePart(unit);
    }
  }

  public void endUnit(PassContext context) {
    if (analyses != null) {
      UnitList<?, ?> units = requireNonNull(list);
      units.outer().analyses(context, units.container()).returnPart(analyses, units.token());
      analyses = null;
    }
  }

  // Analyses.

  /** Returns where the results for an object are kept, or null if the pipeline has ended. */
  public @Nullable AnalysisManager analysesOf(PassContext context, Object unit) {
    return depth == 0
        ? null
        : analyses(context, input != null ? input : unit).findOrMake(context, unit);
  }

  /** Returns a result that is kept for the unit itself, which is what most passes ask for. */
  public <U, R> @Nullable AnalysisResult<U, R> ownResult(Analysis<U, R> analysis, Object unit) {
    AnalysisManager manager = analyses;
    return manager != null && manager.isOf(unit) ? manager.get(analysis) : null;
  }

  private AnalysisManager analyses(PassContext context, Object unit) {
    AnalysisManager known = analyses;
    if (known != null) {
      return known;
    }
    synchronized (this) {
      if (analyses == null) {
        analyses = new AnalysisManager(context, unit);
      }
      return analyses;
    }
  }

  @Nullable AnalysisManager existingAnalysesOf(Object unit) {
    return analyses == null ? null : analyses.find(unit);
  }

  public boolean hasAnalysesToKeepTrue() {
    return analyses != null || tracksPreserved;
  }

  /** Returns the enclosing {@link ForEach} that runs over the units of this very object. */
  public @Nullable UnitList<?, ?> listOver(Object container) {
    return list == null || list.container() == container ? list : list.outer().listOver(container);
  }

  /** Returns the state to which an object belongs: that of its {@link ForEach}, if it has one. */
  public UnitState ownerOf(Object container) {
    UnitList<?, ?> over = listOver(container);
    return over == null ? this : over.outer();
  }

  /** Returns the result for the nearest enclosing IR that has one. */
  public <U, R> @Nullable AnalysisResult<U, R> outerResult(Analysis<U, R> analysis) {
    if (list == null) {
      return null;
    }
    AnalysisResult<U, R> result = list.containerResult(analysis);
    return result != null ? result : list.outer().outerResult(analysis);
  }

  /** Returns the results that would be used again if no later step changed anything. */
  public List<AnalysisResult<?, ?>> keptResults() {
    List<AnalysisResult<?, ?>> kept = new ArrayList<>();
    if (analyses != null) {
      analyses.listInto(kept, /* withParts= */ true);
    }
    List<AnalysisResult<?, ?>> enclosing = new ArrayList<>();
    for (UnitState inner = this; inner.list != null; inner = inner.list.outer()) {
      // A step that dropped a result of an enclosing IR dropped it for all that enclose that too.
      int from = enclosing.size();
      inner.list.listContainerResults(enclosing);
      for (UnitState each = this; ; each = requireNonNull(each.list).outer()) {
        List<Analysis<?, ?>> still = each.preserved;
        enclosing
            .subList(from, enclosing.size())
            .removeIf(result -> still != null && !still.contains(result.analysis()));
        if (each == inner) {
          break;
        }
      }
    }
    kept.addAll(enclosing);
    return kept;
  }

  public void invalidate(Object changed) {
    if (analyses != null) {
      analyses.invalidate(changed);
      if (changed == input) {
        analyses.retain(List.of(), null);
      }
    }
  }

  // The ends of steps.

  public long changes() {
    return changes;
  }

  /** Counts the step's change, and drops the results that it did not preserve. */
  public void stepEnded(
      PassContext context,
      PassInfo info,
      Object input,
      Object output,
      boolean unchanged,
      long changesBefore) {
    checkNoWorkIsLost(info.name(), input, output);
    changes = unchanged ? changesBefore : changesBefore + 1;
    if (input != output || !(unchanged || keepsAll(info, input))) {
      dropAfter(context, unchanged ? null : info.preserved(), input, output, null);
    }
  }

  private boolean keepsAll(PassInfo info, Object ir) {
    AnalysisManager manager = analyses;
    return (!tracksPreserved || preserved == info.preserved())
        && (manager == null || (manager.isOf(ir) && manager.isUntouchedBy(info.preserved())));
  }

  public void checkNoWorkIsLost(String pass, Object input, Object output) {
    if (input != output && isAtAMember() && requireNonNull(list).isInPlace()) {
      throw new FlipbookException(
          pass
              + " returned another object for the unit "
              + path()
              + ", and its ForEach changes units in place, so that work would be lost; change the unit and return it, or give ForEach.of a function that puts the units back");
    }
  }

  public void stepFailed(PassContext context, Object input) {
    if (hasAnalysesToKeepTrue()) {
      dropAfter(context, List.of(), input, input, null);
    }
  }

  /**
   * Takes in what the workers of a {@link ForEach} did, as if it were one step on the container.
   */
  public void forEachEnded(
      PassContext context, UnitList<?, ?> units, List<UnitState> workers, Object output) {
    List<Analysis<?, ?>> byAll = null;
    for (UnitState each : workers) {
      changes += each.changes;
      byAll = intersection(byAll, each.preserved);
    }
    if (hasAnalysesToKeepTrue()) {
      dropAfter(context, byAll, units.container(), output, units.token());
    }
  }

  private void dropAfter(
      PassContext context,
      @Nullable List<Analysis<?, ?>> kept,
      Object input,
      Object output,
      @Nullable Object spared) {
    AnalysisManager manager = analyses;
    boolean narrows = kept != null && tracksPreserved && intersection(preserved, kept) != preserved;
    if (manager == null && !narrows) {
      return;
    }
    boolean immutable =
        manager != null
            ? manager.isImmutable(context, input)
            : context.adapterFor(input).isImmutable();
    if (narrows && !(immutable && input == output)) {
      preserved = intersection(preserved, kept);
    }
    if (manager != null && kept != null && !immutable) {
      manager.retain(kept, spared);
    }
    if (manager != null && input != output) {
      manager.replace(context, input, output);
    }
  }

  /** Null stands for all analyses. Returns the first list itself if it loses nothing. */
  private static @Nullable List<Analysis<?, ?>> intersection(
      @Nullable List<Analysis<?, ?>> first, @Nullable List<Analysis<?, ?>> second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    for (int i = 0; i < first.size(); i++) {
      if (!second.contains(first.get(i))) {
        return first.stream().filter(second::contains).toList();
      }
    }
    return first;
  }
}
