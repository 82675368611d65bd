package dev.flipbook.hosts.calcite;

import org.apache.calcite.plan.Context;
import org.apache.calcite.plan.RelOptCostFactory;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A {@link VolcanoPlanner} whose rule firings are steps that can be disabled and bisected. */
public final class WatchedVolcanoPlanner extends VolcanoPlanner {
  private final RuleWatcher watcher = RuleWatcher.attach(this);

  /** As {@link VolcanoPlanner#VolcanoPlanner()}. */
  public WatchedVolcanoPlanner() {}

  /** As {@link VolcanoPlanner#VolcanoPlanner(RelOptCostFactory, Context)}. */
  public WatchedVolcanoPlanner(@Nullable RelOptCostFactory costs, @Nullable Context context) {
    super(costs, context);
  }

  /** Returns the watcher, to name the query. */
  public RuleWatcher watcher() {
    return watcher;
  }

  @Override
  public boolean isRuleExcluded(RelOptRule rule) {
    return super.isRuleExcluded(rule) || watcher.excludes(rule);
  }

  @Override
  public RelNode findBestExp() {
    return watcher.plan(super::findBestExp);
  }
}
