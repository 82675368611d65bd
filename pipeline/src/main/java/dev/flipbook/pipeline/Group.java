package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.step.LiveGroup;
import java.util.Optional;

/** A {@link PassGroup} that is running, or a group that a host pushed, as instruments see it. */
public abstract sealed class Group permits LiveGroup {
  /** Called by the pass manager. */
  protected Group() {}

  /** Returns the group's name. */
  public abstract String name();

  /** Returns whether this is a {@link ForEach}, whose members run once for each unit. */
  public abstract boolean isForEach();

  /** Returns the unit of the enclosing {@link ForEach}, or the empty string. */
  public abstract String unit();

  /** Returns the round that is running, from 1, or 0 for a group that does not repeat. */
  public abstract int round();

  /**
   * Returns on how many threads the members run, from the first member on. It is more than 1 only
   * for a {@link ForEach}.
   */
  public abstract int threads();

  /** Returns the step whose pass called this group. */
  public abstract Optional<Step> parent();

  /** Returns the group that has this one as a member. */
  public abstract Optional<Group> group();

  @Override
  public String toString() {
    return "group " + name();
  }
}
