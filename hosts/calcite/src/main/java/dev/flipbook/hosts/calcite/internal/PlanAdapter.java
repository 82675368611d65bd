package dev.flipbook.hosts.calcite.internal;

import dev.flipbook.pipeline.IrAdapter;
import java.util.ServiceLoader;
import org.apache.calcite.rel.RelNode;

/** Prints a plan as {@code EXPLAIN} does. Flipbook finds it through {@link ServiceLoader}. */
public final class PlanAdapter implements IrAdapter<RelNode> {
  /** Called by {@link ServiceLoader}. */
  public PlanAdapter() {}

  @Override
  public Class<RelNode> type() {
    return RelNode.class;
  }

  @Override
  public String extension() {
    return "plan";
  }

  @Override
  public String print(RelNode plan) {
    return PlanWriter.tree(plan);
  }
}
