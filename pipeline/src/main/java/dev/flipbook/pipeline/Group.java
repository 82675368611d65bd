package dev.flipbook.pipeline;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of a {@link Sequential} or a {@link Fixpoint}, as instruments see it. */
public final class Group {
  final PassContext context;
  final Audience audience;
  final @Nullable Step parent;
  private final String name;
  private final @Nullable Group outer;

  Group(
      PassContext context,
      Audience audience,
      String name,
      @Nullable Step parent,
      @Nullable Group outer) {
    this.context = context;
    this.audience = audience;
    this.name = name;
    this.parent = parent;
    this.outer = outer;
  }

  /** Returns the group's name. */
  public String name() {
    return name;
  }

  /** Returns the step whose pass called this group. */
  public Optional<Step> parent() {
    return Optional.ofNullable(parent);
  }

  /** Returns the group that has this one as a member. */
  public Optional<Group> group() {
    return Optional.ofNullable(outer);
  }

  @Override
  public String toString() {
    return "group " + name;
  }
}
