package dev.flipbook.hosts.agent.spark;

import dev.flipbook.hosts.agent.profile.ProfiledSpan;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.StepHandle;
import org.jspecify.annotations.Nullable;

/**
 * One query as a named run. Spark plans it in several phases, which may be far apart and on several
 * threads, and never says that it is done with a query that it has not run.
 */
final class Query {
  private final @Nullable String sql;
  private final PassContext context;
  private int workers;
  private volatile boolean idle;
  private volatile long idleSince;

  Query(int number, @Nullable String sql, Object parsed, IrAdapter<?> plans) {
    this.sql = sql;
    this.context =
        PassContext.builder()
            .name(ProfiledSpan.runName("q" + number + (sql == null ? "" : " " + sql)))
            .adapter(plans)
            // The wait to be closed is no part of the time that dump-if-slower goes by.
            .clock(() -> idle ? idleSince : System.nanoTime())
            .build();
    if (sql != null) {
      StepHandle parse = context.ask(PassInfo.of("parse").asMandatory(), "", null, () -> sql);
      parse.begin(() -> sql);
      parse.end(() -> parsed);
    }
  }

  PassContext context() {
    return context;
  }

  /** Two statements with the same text are two queries, so the very string is compared. */
  @SuppressWarnings("ReferenceEquality")
  boolean isFrom(@Nullable String statement) {
    return statement != null && sql == statement;
  }

  /** Says that a thread starts to work on the query. {@link Queries} synchronizes. */
  void enter() {
    workers++;
    idle = false;
  }

  void leave() {
    if (--workers == 0) {
      idleSince = System.nanoTime();
      idle = true;
    }
  }

  boolean isIdle() {
    return idle;
  }
}
