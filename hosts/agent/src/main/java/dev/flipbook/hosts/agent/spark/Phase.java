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

  private static final Map<Class<?>, Kind> KINDS = new ConcurrentHashMap<>();

  /**
   * A class of executor.
   *
   * @param needed the rules that a query can't do without, or null for all, as in no optimizer
   */
  private record Kind(String name, @Nullable Set<String> needed) {
    static Kind of(Object executor) {
      Class<?> type = executor.getClass();
      while (type.getName().contains("$$anon")) {
        type = type.getSuperclass();
      }
      String name = Spark.simpleName(type.getName());
      return new Kind(name, name.endsWith("Optimizer") ? neededBy(executor) : null);
    }
  }

  private final PassContext context;
  private final @Nullable StepHandle parent;
  private final GroupHandle group;
  private final Kind kind;

  private @Nullable Object batch;
  private @Nullable GroupHandle batchGroup;

  Phase(PassContext context, @Nullable StepHandle parent, Object executor, Object plan) {
    this.context = context;
    this.parent = parent;
    this.kind = KINDS.computeIfAbsent(executor.getClass(), unused -> Kind.of(executor));
    this.group = context.beginGroup(kind.name, parent, () -> plan);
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
    return kind.needed != null && !kind.needed.contains(rule);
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
