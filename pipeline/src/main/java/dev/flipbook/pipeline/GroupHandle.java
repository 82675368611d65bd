package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.internal.step.LiveGroup;
import dev.flipbook.pipeline.internal.step.LiveStep;
import dev.flipbook.pipeline.internal.step.OpenSteps;
import dev.flipbook.pipeline.internal.step.StepContext;
import dev.flipbook.pipeline.internal.step.ThreadState;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A group of a compiler that runs its own passes, such as a phase or a loop of optimizations.
 *
 * <pre>{@code
 * GroupHandle loop = context.beginGroup("main loop", null, () -> ir);
 * do {
 *   loop.nextRound();
 *   ... context.ask(...) ...
 * } while (changed);
 * loop.end(() -> ir);
 * }</pre>
 *
 * <p>The steps and groups that begin on the same thread, with the same parent, are its members
 * until it ends. Only the first ending counts. Closing the context fails it if it is still open.
 */
public final class GroupHandle {
  private final OpenSteps open;
  private final LiveGroup group;

  GroupHandle(StepContext context, String name, @Nullable LiveStep parent, Supplier<?> ir) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a group needs a name");
    }
    this.open = context.openSteps();
    this.group = LiveGroup.beginForHost(context, name, parent, requireNonNull(ir));
  }

  /** Says that a round starts, for a group that repeats its members. The first is round 1. */
  public void nextRound() {
    group.nextRound();
  }

  /** Like {@link PassContext#ask}, for a member that runs on any thread. */
  public StepHandle ask(PassInfo pass, String unit, Supplier<?> ir) {
    return new StepHandle(group.ask(pass, unit, ir));
  }

  /** Says that the group has finished. */
  public void end(Supplier<?> ir) {
    if (open.claimEnding(group)) {
      group.end(ThreadState.current(), null, requireNonNull(ir));
    }
  }

  /** Says that a member threw. The host goes on to throw the cause itself. */
  public void fail(Throwable cause) {
    if (open.claimEnding(group)) {
      group.fail(ThreadState.current(), requireNonNull(cause));
    }
  }
}
