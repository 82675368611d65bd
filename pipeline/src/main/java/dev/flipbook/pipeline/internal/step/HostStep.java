package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.pipeline.internal.selection.Decision;
import dev.flipbook.pipeline.internal.selection.Reach;
import dev.flipbook.pipeline.internal.unit.UnitState;
import java.util.Collection;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A step whose pass a host runs. Such steps may end in any order, and on any thread. */
public final class HostStep extends LiveStep implements OpenSteps.Source {
  private final PassInfo info;
  private boolean allowed;
  private boolean begun;
  private boolean stopped;
  private OpenSteps.@Nullable Entry entry;
  private @Nullable LiveScope scope;

  /** A thread holds its state only weakly, and that state knows that this step is open. */
  @SuppressWarnings("UnusedVariable")
  private @Nullable ThreadState home;

  private HostStep(
      ThreadState thread,
      Settings settings,
      PassInfo info,
      UnitPath unit,
      @Nullable LiveStep parent,
      @Nullable LiveGroup group,
      Decision decision) {
    super(thread, settings, null, unit, parent, group, decision);
    this.info = info;
  }

  /**
   * Reaches a pass, and asks whether it should run. Inside a {@link Pass} it is that step's child
   * by default.
   *
   * @param missing a prerequisite that was not allowed to run
   */
  public static HostStep ask(
      StepContext context,
      PassInfo info,
      UnitPath path,
      @Nullable LiveStep parent,
      @Nullable LiveGroup group,
      Supplier<?> ir,
      @Nullable HostStep missing) {
    requireNonNull(ir);
    ThreadState thread = ThreadState.current();
    Settings settings = context.settings();
    Decision decision = settings.decide(info, path, Reach.STEP, null);
    HostStep step =
        new HostStep(
            thread,
            settings,
            info,
            path,
            parent != null ? parent : thread.enclosingPass(),
            group != null ? group : thread.group(),
            decision);
    step.countOccurrence();
    if (missing != null && decision.isOn() && !info.isMandatory()) {
      step.skip(thread, Decision.lacking(missing.name()), missing.number() != NO_NUMBER);
      return step;
    }
    LiveView input = step.view(settings.hooks().has(Hook.SHOULD_RUN), thread, null, ir);
    try {
      step.allowed = step.ask(thread, decision, input);
      return step;
    } finally {
      input.expire();
      thread.resumeClock();
    }
  }

  public boolean isAllowed() {
    return allowed;
  }

  public void decline(String reason) {
    if (allowed && !begun) {
      allowed = false;
      skip(ThreadState.current(), SkipReason.of("host", reason), /* takesNumber= */ false);
    }
  }

  public void begin(Supplier<?> ir) {
    if (!allowed || begun) {
      throw new IllegalStateException(
          this + (allowed ? " has already begun" : " was not allowed to run"));
    }
    if (!settings.isWatched()) {
      begun = true;
      stopped = true;
      return;
    }
    ThreadState thread = ThreadState.current();
    LiveView input = view(settings.hooks().readInput(), thread, null, ir);
    try {
      begin(thread, input);
      begun = true;
      home = thread;
      entry = context().openSteps().add(this, null);
    } finally {
      input.expire();
      thread.resumeClock();
    }
  }

  /** Stops the clock, and leaves the ending for later. */
  public void stopClock() {
    if (begun && !stopped) {
      ThreadState thread = ThreadState.current();
      stopClock(thread);
      thread.resumeClock();
    }
  }

  @Override
  void stopClock(ThreadState thread) {
    if (!stopped) {
      stopped = true;
      super.stopClock(thread);
    }
    home = null;
    scope = null;
  }

  public void end(Supplier<?> ir, boolean knownUnchanged) {
    end(ThreadState.current(), null, ir, knownUnchanged);
  }

  @Override
  boolean claimEnding(ThreadState thread) {
    if (!begun || !super.claimEnding(thread)) {
      return false;
    }
    if (entry != null) {
      entry.remove();
    }
    return true;
  }

  /** No pipeline is around an outermost step of a host, so its failure is that of the run. */
  @Override
  void blame(ThreadState thread, Hook hook, Throwable cause) {
    if (parent().isEmpty() && settings.tracksRuns()) {
      pipelineRun().markFailed();
    }
    super.blame(thread, hook, cause);
  }

  /** Returns the step's scope, whose analyses last for this step alone. */
  public synchronized Scope scope() {
    if (scope == null) {
      scope = LiveScope.apart(context(), new UnitState(), this);
    }
    return scope;
  }

  @Override
  boolean hasStopped() {
    return stopped;
  }

  @Override
  public PassInfo info() {
    return info;
  }

  @Override
  public void addOpenSteps(Collection<LiveStep> open) {
    open.add(this);
  }

  /** Returns the path of a unit that a host has named, which is the whole IR for the empty name. */
  public static UnitPath pathOf(String unit) {
    return unit.isEmpty() ? UnitPath.WHOLE : UnitPath.WHOLE.child(unit);
  }
}
