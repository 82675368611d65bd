package dev.flipbook.dump.read.internal.query;

import dev.flipbook.dump.read.internal.model.IrState;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Section;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Goes through a run in the order in which things happened, and keeps the IR up to date. */
abstract class Playback {
  protected final RunView run;
  protected final IrState state = new IrState();

  private final Map<Long, RecordedStep> parents = new HashMap<>();
  private final Set<RecordedStep> begun = new HashSet<>();

  Playback(RunView run) {
    this.run = run;
    Set<Long> numbers =
        run.steps().stream().map(step -> step.details().parent()).collect(Collectors.toSet());
    run.steps().stream()
        .filter(step -> step.number() >= 0 && numbers.contains(step.number()))
        .forEach(step -> parents.put(step.number(), step));
  }

  /** Returns the last text of every unit. */
  static List<Section> lastSections(RunView run) {
    Playback silent =
        new Playback(run) {
          @Override
          protected void began(
              RecordedStep step, @Nullable RecordedStep parent, List<IrState.Swap> swaps) {}

          @Override
          protected void ended(RecordedStep step, List<IrState.Swap> swaps) {}
        };
    silent.play(Integer.MAX_VALUE, "reading");
    return silent.state.sections();
  }

  /** Hears how a step's input differs from what was known. Its parent, if any, did that. */
  protected abstract void began(
      RecordedStep step, @Nullable RecordedStep parent, List<IrState.Swap> swaps);

  protected abstract void ended(RecordedStep step, List<IrState.Swap> swaps);

  protected final boolean hasChildren(RecordedStep step) {
    return parents.containsKey(step.number());
  }

  /** Plays up to the end of the step at this position. */
  protected final void play(int position, String activity) {
    // A filter may have left out the very step with which another input starts.
    Deque<RecordedStep> inputs =
        new ArrayDeque<>(run.history().steps().stream().filter(RecordedStep::startsInput).toList());
    int done = 0;
    for (RecordedStep step : run.ended().filter(step -> step.position() <= position).toList()) {
      run.report(activity, done++);
      while (!inputs.isEmpty() && inputs.getFirst().number() <= step.number()) {
        inputs.remove();
        state.clear();
      }
      begin(step);
      ended(step, state.apply(step.before(), step.after(), run.filter()));
    }
  }

  private void begin(RecordedStep step) {
    if (hasChildren(step) && !begun.add(step)) {
      return;
    }
    RecordedStep parent = parents.get(step.details().parent());
    if (parent != null) {
      begin(parent);
    }
    began(step, parent, state.apply(step.before(), step.before(), run.filter()));
  }
}
