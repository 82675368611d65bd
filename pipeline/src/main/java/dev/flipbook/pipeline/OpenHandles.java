package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the steps that hosts have begun and not ended, so that closing a context can fail them. It
 * remembers lanes, which list their own steps: a set of steps would be contended at every one.
 */
final class OpenHandles {
  /** Held strongly, because a thread may die with a handle open. */
  private final Set<Lane> lanes = ConcurrentHashMap.newKeySet();

  private final Set<Step> offLane = ConcurrentHashMap.newKeySet();

  void beganOn(Lane lane) {
    if (!lanes.contains(lane)) {
      lanes.removeIf(Lane::isSpent);
      lanes.add(lane);
    }
  }

  void leftLane(Step step) {
    offLane.add(step);
  }

  void forget(Step step) {
    if (step.clockStopped) {
      offLane.remove(step);
    }
  }

  boolean wereUsed() {
    return !lanes.isEmpty();
  }

  /** Fails the open steps of a context and its heirs, and returns what instruments threw. */
  @Nullable FlipbookException abandon(Lineage closing) {
    List<Step> candidates = new ArrayList<>(offLane);
    lanes.forEach(lane -> lane.addSteps(candidates));
    candidates.addAll(closing.audience.isEmpty() ? List.of() : Lane.openSteps());
    Set<Step> open = new TreeSet<>(Comparator.comparingLong(Step::number).reversed());
    for (Step step : candidates) {
      if (step.context.lineage.includes(closing)) {
        open.add(step);
      }
    }
    FlipbookException failure = null;
    for (Step step : open) {
      FlipbookException abandoned = new StepAbandonedException();
      forget(step);
      StepEvents.fail(Lane.current(), step, abandoned);
      for (Throwable suppressed : abandoned.getSuppressed()) {
        if (suppressed instanceof InstrumentException broken) {
          failure = Audience.merge(failure, broken);
        }
      }
    }
    return failure;
  }
}
