package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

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

  /** Returns every open step, and perhaps some that have ended. */
  List<Step> open() {
    List<Step> open = new ArrayList<>(offLane);
    lanes.forEach(lane -> lane.addSteps(open));
    return open;
  }
}
