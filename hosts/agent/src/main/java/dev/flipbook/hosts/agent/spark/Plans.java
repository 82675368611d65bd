package dev.flipbook.hosts.agent.spark;

import dev.flipbook.hosts.agent.hook.Members;
import dev.flipbook.hosts.agent.hook.Mismatch;
import dev.flipbook.pipeline.IrAdapter;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prints Spark's plans. A rule never changes a plan in place, so the same object means no change.
 */
final class Plans implements IrAdapter<Object> {
  private final Class<Object> type;
  private final Object[] wholeTree;

  @SuppressWarnings("unchecked") // The class is Spark's, which the agent knows only at run time.
  Plans(Class<?> anyOfSpark) {
    this.type =
        (Class<Object>)
            Members.classBeside(anyOfSpark, "org.apache.spark.sql.catalyst.plans.QueryPlan");
    Method printer =
        Members.named(type, "treeString").stream()
            .filter(
                method -> method.getReturnType() == String.class && method.getParameterCount() >= 4)
            .findFirst()
            .orElseThrow(
                () -> new Mismatch("a plan has no treeString(verbose, suffix, maxFields, ...)"));
    // By default the text is cut at "more fields", which could hide a change.
    this.wholeTree = new Object[printer.getParameterCount()];
    Arrays.fill(wholeTree, false);
    wholeTree[0] = true;
    wholeTree[2] = Integer.MAX_VALUE;
  }

  @Override
  public Class<Object> type() {
    return type;
  }

  @Override
  public String print(Object plan) {
    return String.valueOf(Members.call(plan, "treeString", wholeTree));
  }

  @Override
  public String extension() {
    return "plan";
  }

  @Override
  public boolean isImmutable() {
    return true;
  }

  /** The ids that Spark counts across the JVM. */
  @Override
  public List<String> renamable() {
    // A plan's text need not show where an id is made, so its first mention stands for that.
    return List.of(
        "(?<defines>\\[id=#\\d+\\])",
        "(?<defines>#\\d+)",
        "(?<defines>plan_id=\\d+)",
        "(?<=CTERelation(?:Def|Ref) )(?<defines>\\d+)",
        "(?<defines>CommonExpressionId\\(\\d+)");
  }

  /** The lines of the tree, which shift whenever a node is added above. */
  @Override
  public List<String> decoration() {
    return List.of("^[ :+-]+");
  }

  /** Returns the SQL that a plan was parsed from, if its root or a node beneath says. */
  static @Nullable String sqlOf(Object plan) {
    Deque<Object> nodes = new ArrayDeque<>(List.of(plan));
    for (int looked = 0; looked < 100 && !nodes.isEmpty(); looked++) {
      Object node = nodes.removeFirst();
      for (Object sql : elements(Members.get(node, "origin", "sqlText"))) {
        return (String) sql;
      }
      nodes.addAll(elements(Members.get(node, "children")));
    }
    return null;
  }

  /** Returns the elements of one of Scala's collections or options. */
  static List<Object> elements(Object collection) {
    List<Object> elements = new ArrayList<>();
    for (Object each = Members.get(collection, "iterator");
        (Boolean) Members.get(each, "hasNext"); ) {
      elements.add(Members.get(each, "next"));
    }
    return elements;
  }
}
