package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.List;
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
  private final PassContext context;
  private final GroupRunner runner;
  private final @Nullable StepRunner parent;

  /** The thread holds its state only weakly, and that state knows that this group is open. */
  private final ThreadState home = ThreadState.current();

  GroupHandle(PassContext context, String name, @Nullable StepRunner given, Supplier<?> ir) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a group needs a name");
    }
    this.context = context;
    this.parent = given != null ? given : home.enclosingPass();
    this.runner = new GroupRunner(home, context, name, parent, home.group());
    runner.begin(home, null, requireNonNull(ir));
  }

  /** Says that a round starts, for a group that repeats its members. The first is round 1. */
  public void nextRound() {
    runner.group().nextRound();
  }

  /** Like {@link PassContext#ask}, for a member that runs on any thread. */
  public StepHandle ask(PassInfo pass, String unit, Supplier<?> ir) {
    return StepHandle.ask(context, pass, unit, parent, runner, ir, List.of());
  }

  /** Says that the group has finished. */
  public void end(Supplier<?> ir) {
    context.openSteps().removeGroup(this);
    runner.end(ThreadState.current(), null, requireNonNull(ir));
  }

  /** Says that a member threw. The host goes on to throw the cause itself. */
  public void fail(Throwable cause) {
    context.openSteps().removeGroup(this);
    runner.fail(ThreadState.current(), requireNonNull(cause));
  }
}
