package dev.flipbook.hosts.calcite;

import org.apache.calcite.plan.Context;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.jspecify.annotations.Nullable;

/** A {@link HepPlanner} whose rule firings are steps that can be disabled and bisected. */
public final class WatchedHepPlanner extends HepPlanner {
  private final RuleWatcher watcher = RuleWatcher.attach(this);

  /** As {@link HepPlanner#HepPlanner(HepProgram)}. */
  public WatchedHepPlanner(HepProgram program) {
    super(program);
  }

  /** As {@link HepPlanner#HepPlanner(HepProgram, Context)}. */
  public WatchedHepPlanner(HepProgram program, @Nullable Context context) {
    super(program, context);
  }

  /** Returns the watcher, to name the query. */
  public RuleWatcher watcher() {
    return watcher;
  }

  @Override
  public boolean isRuleExcluded(RelOptRule rule) {
    return super.isRuleExcluded(rule) || watcher.excludes(rule);
  }

  /** Both {@code findBestExp} and users who run several programs come through here. */
  @Override
  public void executeProgram(HepProgram program) {
    watcher.plan(
        () -> {
          super.executeProgram(program);
          return program;
        });
  }
}
