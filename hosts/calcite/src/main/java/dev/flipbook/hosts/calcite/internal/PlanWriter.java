package dev.flipbook.hosts.calcite.internal;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.util.Pair;
import org.jspecify.annotations.Nullable;

/**
 * Prints a plan that a planner is still working on. Calcite's own writer shows ids that count
 * across the JVM, loops on a cycle in the memo, and fills the planner's metadata cache.
 */
public final class PlanWriter implements RelWriter {
  private final StringJoiner terms = new StringJoiner(", ", "(", ")").setEmptyValue("");

  private PlanWriter() {}

  static String tree(RelNode root) {
    StringBuilder text = new StringBuilder();
    append(root, Collections.newSetFromMap(new IdentityHashMap<>()), text);
    return text.toString();
  }

  /** Prints one operator. A planner's wrapper stands for its current or cheapest member. */
  public static String firstLine(RelNode wrapped) {
    RelNode node = wrapped.stripped();
    PlanWriter writer = new PlanWriter();
    node.explain(writer);
    return node.getRelTypeName() + writer.terms;
  }

  private static void append(RelNode wrapped, Set<RelNode> above, StringBuilder text) {
    RelNode node = wrapped.stripped();
    text.append("  ".repeat(above.size()));
    if (!above.add(node)) {
      text.append("(back to ").append(node.getRelTypeName()).append(")\n");
      return;
    }
    text.append(firstLine(node)).append('\n');
    for (RelNode input : node.getInputs()) {
      append(input, above, text);
    }
    above.remove(node);
  }

  @Override
  public RelWriter item(String term, @Nullable Object value) {
    if (!(value instanceof RelNode)) {
      terms.add(term + "=[" + value + "]");
    }
    return this;
  }

  @Override
  public void explain(RelNode node, List<Pair<String, @Nullable Object>> values) {
    values.forEach(value -> item(value.left, value.right));
  }

  @Override
  public RelWriter done(RelNode node) {
    return this;
  }

  @Override
  public SqlExplainLevel getDetailLevel() {
    return SqlExplainLevel.EXPPLAN_ATTRIBUTES;
  }
}
