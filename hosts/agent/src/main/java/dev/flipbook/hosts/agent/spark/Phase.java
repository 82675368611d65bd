package dev.flipbook.hosts.agent.spark;

import dev.flipbook.hosts.agent.hook.Members;
import dev.flipbook.pipeline.GroupHandle;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.StepHandle;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@code RuleExecutor}, such as the optimizer, as a group with a group for each batch.
 */
final class Phase {
  /** Spark lets these be excluded, but from version 4 on some queries crash without them. */
  private static final List<String> ALSO_NEEDED =
      List.of("RewriteWithExpression", "EliminateOffsets");

  /** The rules of each class of optimizer that a query can't do without. */
  private static final Map<Class<?>, Set<String>> NEEDED = new ConcurrentHashMap<>();

  private final PassContext context;
  private final @Nullable StepHandle parent;
  private final GroupHandle group;

  /** Null if this is no optimizer, so that every rule is needed. */
  private final @Nullable Set<String> needed;

  private @Nullable Object batch;
  private @Nullable GroupHandle batchGroup;

  Phase(PassContext context, @Nullable StepHandle parent, Object executor, Object plan) {
    this.context = context;
    this.parent = parent;
    Class<?> type = executor.getClass();
    while (type.getName().contains("$$anon")) {
      type = type.getSuperclass();
    }
    String name = Spark.simpleName(type.getName());
    this.needed =
        name.endsWith("Optimizer")
            ? NEEDED.computeIfAbsent(type, unused -> neededBy(executor))
            : null;
    this.group = context.beginGroup(name, parent, () -> plan);
  }

  private static Set<String> neededBy(Object optimizer) {
    Set<String> names = new HashSet<>(ALSO_NEEDED);
    if (!Members.named(optimizer.getClass(), "nonExcludableRules").isEmpty()) {
      Plans.elements(Members.get(optimizer, "nonExcludableRules"))
          .forEach(name -> names.add(Spark.simpleName((String) name)));
    }
    return names;
  }

  /** Spark asks a batch for its rules at the start of each round. */
  void roundOf(Object next) {
    if (next != batch || batchGroup == null) {
      endBatch();
      batch = next;
      batchGroup = context.beginGroup((String) Members.get(next, "name"), parent, () -> null);
    }
    batchGroup.nextRound();
  }

  /** Returns false once a rule has begun inside this phase. */
  boolean isInside(@Nullable StepHandle step) {
    return step == parent;
  }

  boolean canSkip(String rule) {
    return needed != null && !needed.contains(rule);
  }

  void end(@Nullable Object plan) {
    endBatch();
    group.end(() -> plan);
  }

  void fail(Throwable cause) {
    if (batchGroup != null) {
      batchGroup.fail(cause);
    }
    group.fail(cause);
  }

  private void endBatch() {
    if (batchGroup != null) {
      batchGroup.end(() -> null);
    }
  }
}
