package dev.flipbook.instruments;

import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One thread's timing tree. Only that thread adds to it, so a step takes no lock. It remembers the
 * way to the place of the last step, since the next is nearly always on or beside that way.
 */
final class ThreadTimes {
  private final Thread thread = Thread.currentThread();
  private final TimingNode root;

  /** The steps and groups around the last step, from the outermost in, and their nodes. */
  private final List<Object> places = new ArrayList<>();

  private final List<TimingNode> nodes = new ArrayList<>();

  ThreadTimes(AtomicLong order) {
    this.root = new TimingNode("", order);
  }

  Thread thread() {
    return thread;
  }

  TimingNode root() {
    return root;
  }

  TimingNode nodeOf(Step step) {
    Object around = around(step);
    int last = places.size() - 1;
    TimingNode node = last >= 0 && places.get(last) == around ? nodes.get(last) : moveTo(around);
    if (step.isFromHost() && step.group().isPresent()) {
      for (int i = 0; i < places.size(); i++) {
        if (places.get(i) instanceof Group group) {
          nodes.get(i).noteRound(group.round());
        }
      }
    }
    return node.child(step.name());
  }

  /** Uses no recursion, since the step may be one of thousands that have filled the stack. */
  private TimingNode moveTo(@Nullable Object place) {
    int missing = 0;
    int known = -1;
    for (Object each = place; each != null && (known = indexOf(each)) < 0; each = around(each)) {
      missing++;
    }
    while (places.size() > known + 1) {
      places.remove(places.size() - 1);
      nodes.remove(nodes.size() - 1);
    }
    for (Object each = place; each != null && missing-- > 0; each = around(each)) {
      places.add(known + 1, each);
    }
    TimingNode node = known < 0 ? root : nodes.get(known);
    for (int i = known + 1; i < places.size(); i++) {
      if (places.get(i) instanceof Group group) {
        node = node.child(group.name());
        node.noteThreads(group.threads());
      } else {
        node = node.child(((Step) places.get(i)).name());
      }
      nodes.add(node);
    }
    return node;
  }

  private int indexOf(Object place) {
    int index = places.size() - 1;
    while (index >= 0 && places.get(index) != place) {
      index--;
    }
    return index;
  }

  /** Returns the group that a step or a group is a member of, or else the step that called it. */
  private static @Nullable Object around(Object place) {
    Optional<Group> group = place instanceof Step step ? step.group() : ((Group) place).group();
    if (group.isPresent()) {
      return group.get();
    }
    return (place instanceof Step step ? step.parent() : ((Group) place).parent()).orElse(null);
  }
}
