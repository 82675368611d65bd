package dev.flipbook.hosts.agent.spark;

import dev.flipbook.hosts.agent.hook.Members;
import dev.flipbook.pipeline.IrAdapter;
import java.lang.ref.WeakReference;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The queries that are open, and which of Spark's {@code QueryExecution} objects belong to each.
 */
final class Queries {
  /** Each step of building a DataFrame is analysed, and most of those are never run. */
  private static final int MOST_OPEN = 16;

  private final Set<Query> open = new LinkedHashSet<>();
  private final Map<Object, WeakReference<Query>> byExecution = new WeakHashMap<>();
  private int count;

  /**
   * Finds or opens the query of an execution, and enters it.
   *
   * @param enclosing the query that this thread is working on, which a new execution is a part of
   */
  synchronized Query enter(Object execution, @Nullable Query enclosing, IrAdapter<?> plans) {
    WeakReference<Query> known = byExecution.get(execution);
    Query query = known == null ? null : known.get();
    if (query == null || !open.contains(query)) {
      query = enclosing != null ? enclosing : ofStatement(Members.get(execution, "logical"), plans);
      byExecution.put(execution, new WeakReference<>(query));
    }
    query.enter();
    return query;
  }

  private Query ofStatement(Object plan, IrAdapter<?> plans) {
    String sql = Plans.sqlOf(plan);
    for (Query query : open) {
      if (query.isFrom(sql)) {
        return query;
      }
    }
    if (open.size() >= MOST_OPEN) {
      open.stream().filter(Query::isIdle).findFirst().ifPresent(this::close);
    }
    Query query = new Query(++count, sql, plan, plans);
    open.add(query);
    return query;
  }

  /** Leaves a query, and closes it if it is over and no other thread is working on it. */
  synchronized void leave(Query query, boolean over) {
    query.leave();
    if (over && query.isIdle()) {
      close(query);
    }
  }

  private void close(Query query) {
    open.remove(query);
    query.context().close();
  }
}
