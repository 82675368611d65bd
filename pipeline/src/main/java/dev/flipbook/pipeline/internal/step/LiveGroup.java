package dev.flipbook.pipeline.internal.step;

import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.pipeline.internal.Failures;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A group that is being watched: it begins, its members run, and it ends or fails. */
public final class LiveGroup extends Group {
  private final Settings settings;
  private final String name;
  private final UnitPath unit;
  private final @Nullable LiveStep parent;
  private final @Nullable LiveGroup outer;
  private final boolean forEach;
  private int threads = 1;
  private volatile int round;
  private boolean ended;

  private LiveGroup(
      ThreadState thread,
      Settings settings,
      String name,
      boolean forEach,
      @Nullable LiveStep parent) {
    thread.checkRoom();
    this.settings = settings;
    this.name = name;
    this.unit = thread.unit().path();
    this.parent = parent;
    this.outer = thread.group();
    this.forEach = forEach;
  }

  /** Begins a group of passes. */
  public static LiveGroup begin(
      ThreadState thread, Settings settings, String name, boolean forEach, Object ir) {
    return new LiveGroup(thread, settings, name, forEach, thread.step()).begin(thread, ir, null);
  }

  /** Begins a group of a host, which fails if its context is closed before it has ended. */
  public static LiveGroup beginForHost(
      StepContext context, String name, @Nullable LiveStep parent, Supplier<?> ir) {
    ThreadState thread = ThreadState.current();
    LiveStep inside = parent != null ? parent : thread.enclosingPass();
    LiveGroup group = new LiveGroup(thread, context.settings(), name, false, inside);
    context.openSteps().addGroup(group.begin(thread, null, ir), thread);
    return group;
  }

  private LiveGroup begin(ThreadState thread, @Nullable Object ir, @Nullable Supplier<?> supplier) {
    if (settings.hooks().has(Hook.BEFORE_GROUP)) {
      LiveView input = new LiveView(settings.context(), unit, ir, supplier, null);
      try {
        settings.hooks().begin(thread, Hook.BEFORE_GROUP, this, input);
      } finally {
        input.expire();
        thread.resumeClock();
      }
    }
    thread.setGroup(this);
    return this;
  }

  /** Ends the group with its output, which is either given or fetched on demand. */
  public void end(ThreadState thread, @Nullable Object ir, @Nullable Supplier<?> supplier) {
    leave(thread);
    if (settings.hooks().has(Hook.AFTER_GROUP)) {
      LiveView output = new LiveView(settings.context(), unit, ir, supplier, null);
      try {
        settings.hooks().tell(thread, Hook.AFTER_GROUP, this, output);
      } finally {
        output.expire();
      }
    }
  }

  public void fail(ThreadState thread, Throwable cause) {
    leave(thread);
    Failures.suppress(cause, settings.hooks().call(thread, Hook.GROUP_FAILED, this, cause));
    thread.resumeClock();
  }

  private void leave(ThreadState thread) {
    ended = true;
    thread.setGroup(thread.group());
  }

  /** Returns this or the nearest enclosing group that has not ended. */
  @Nullable LiveGroup innermostOpen() {
    LiveGroup open = this;
    while (open != null && open.ended) {
      open = open.outer;
    }
    return open;
  }

  /** Returns whether what began inside this group is a member, and not the work of a member. */
  boolean hasMember(Settings ofMember, @Nullable LiveStep parentOfMember) {
    return ofMember.isCountedWith(settings)
        && (parentOfMember == parent
            || ofMember.visible(parentOfMember) == settings.visible(parent));
  }

  /** Asks about a member that a host runs, on any thread. */
  public HostStep ask(PassInfo pass, String unit, Supplier<?> ir) {
    return HostStep.ask(settings.context(), pass, HostStep.pathOf(unit), parent, this, ir, null);
  }

  public synchronized void nextRound() {
    round = round + 1;
  }

  void setThreads(int threads) {
    this.threads = threads;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isForEach() {
    return forEach;
  }

  @Override
  public String unit() {
    return unit.toString();
  }

  @Override
  public int round() {
    return round;
  }

  @Override
  public int threads() {
    return threads;
  }

  @Override
  public Optional<Step> parent() {
    return Optional.ofNullable(settings.visible(parent));
  }

  @Override
  public Optional<Group> group() {
    return Optional.ofNullable(outer != null && outer.hasMember(settings, parent) ? outer : null);
  }
}
