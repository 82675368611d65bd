package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Logs every hook as {@code name.hook subject}, and can be told to veto or to throw. */
final class Recorder implements PassInstrument {
  final List<Step> ended = Collections.synchronizedList(new ArrayList<>());
  private final String name;
  private final List<String> log;
  private Set<String> vetoed = Set.of();
  private String breaksAt = "never";
  private Needs needs = Needs.NOTHING;

  Recorder(String name, List<String> log) {
    this.name = name;
    this.log = log;
  }

  Recorder vetoing(String... passes) {
    vetoed = Set.of(passes);
    return this;
  }

  Recorder breakingAt(String event) {
    breaksAt = event;
    return this;
  }

  Recorder needing(Needs needs) {
    this.needs = needs;
    return this;
  }

  private void note(String event) {
    log.add(name + "." + event);
    if (event.startsWith(breaksAt)) {
      throw new IllegalStateException("broken " + name);
    }
  }

  @Override
  public Needs needs() {
    return needs;
  }

  @Override
  public void enterContext(PassContext context) {
    note("enter");
  }

  @Override
  public void exitContext(PassContext context) {
    note("exit");
  }

  @Override
  public boolean shouldRun(Step step, IrView ir) {
    note("ask " + step.label());
    return !vetoed.contains(step.name());
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    note("before " + step.label());
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    ended.add(step);
    note("after " + step.label());
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    ended.add(step);
    note("failed " + step.label());
  }

  @Override
  public void passSkipped(Step step, SkipReason reason) {
    note("skipped " + step.label() + " " + reason.kind());
  }

  @Override
  public void passRejected(Step step, StepRejectedException verdict) {
    note("rejected " + step.label());
  }

  @Override
  public void beforeGroup(Group group, IrView ir) {
    note("open " + group.name());
  }

  @Override
  public void afterGroup(Group group, IrView ir) {
    note("close " + group.name());
  }

  @Override
  public void groupFailed(Group group, Throwable cause) {
    note("abort " + group.name());
  }
}
