package dev.flipbook.hosts.agent.spark;

import static java.util.Objects.requireNonNull;

import dev.flipbook.hosts.agent.hook.Call;
import dev.flipbook.hosts.agent.hook.Hook;
import dev.flipbook.hosts.agent.hook.Members;
import dev.flipbook.hosts.agent.profile.Place;
import dev.flipbook.hosts.agent.profile.Profile;
import dev.flipbook.pipeline.IrAdapter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Puts the steps of Spark's profile in their query, phase and batch. A profile can't say these,
 * since a query spans several calls on several threads, and a batch is no call at all.
 */
public final class Spark {
  private static final String SQL = "org.apache.spark.sql.";

  private final Profile profile = Profile.builtIn("spark");
  private final Queries queries = new Queries();

  @SuppressWarnings("ThreadLocalUsage") // There is one instance.
  private final ThreadLocal<@Nullable Phase> phases = new ThreadLocal<>();

  private Spark() {}

  /** Returns the hooks, which fit Spark 3.5 and 4. */
  public static List<Hook> hooks() {
    Spark spark = new Spark();
    List<Hook> hooks = new ArrayList<>(spark.profile.hooks());
    hooks.addAll(
        List.of(
            hook("catalyst.rules.RuleExecutor", "execute", spark::phase),
            hook("catalyst.rules.RuleExecutor$Batch", "rules", spark::round)
                .in(SQL + "catalyst.rules.")
                .exactly(),
            hook(
                "execution.QueryExecution",
                "executePhase",
                call -> spark.inQuery(call, call.receiver(), "", false)),
            hook(
                    "execution.SQLExecution$",
                    "withNewExecutionId",
                    call -> spark.inQuery(call, requireNonNull(call.argument(0)), "", true))
                .exactly(),
            hook("execution.adaptive.AdaptiveSparkPlanExec", "withFinalPlanUpdate", spark::adapt)
                .exactly()));
    return hooks;
  }

  private static Hook hook(String type, String method, Hook.Handler handler) {
    return new Hook("spark", SQL + type, method, handler).in(SQL);
  }

  /** Makes a call a part of an execution's query. An exception ends the query too. */
  private Hook.Ending inQuery(Call call, Object execution, String unit, boolean endsIt) {
    Place outer = Place.current();
    Query enclosing = outer.runner() instanceof Query query ? query : null;
    Query query = queries.enter(execution, enclosing, profile.adapterBeside(call.type()));
    return (query == enclosing && unit.isEmpty()
            ? outer
            : Place.inRun(query.context(), query, unit))
        .during(
            (result, failure) -> {
              if (failure != null && enclosing != query) {
                query.context().failRun();
              }
              queries.leave(query, endsIt || failure != null);
            });
  }

  /**
   * Subqueries are planned again on threads of their own, so each is a unit, for its steps' keys.
   */
  private Hook.Ending adapt(Call call) {
    Object plan = call.receiver();
    String unit = "";
    if ((Boolean) Members.get(plan, "isSubquery")) {
      unit =
          Plans.elements(Members.get(plan, "output")).stream()
              .map(column -> (String) Members.get(column, "name"))
              .collect(Collectors.joining(", ", "subquery (", ")"));
    }
    return inQuery(call, Members.get(plan, "context", "qe"), unit, false);
  }

  private Hook.Ending phase(Call call) {
    if (call.argumentCount() != 1) {
      return Hook.Ending.NOTHING;
    }
    Object plan = call.argument(0);
    IrAdapter<?> plans = profile.adapterBeside(call.type());
    Phase outer = phases.get();
    if (plan == null || !plans.type().isInstance(plan)) {
      phases.set(null); // Code generation has rules for expressions, which are no steps.
      return (result, failure) -> phases.set(outer);
    }
    Place place = Place.current();
    place.context().addAdapter(plans);
    Phase phase = new Phase(place.context(), place.step(), call.receiver(), plan);
    phases.set(phase);
    return place
        .sparing(rule -> place.runner() != null && phase.canSkip(rule))
        .during(
            (result, failure) -> {
              phases.set(outer);
              if (failure != null) {
                phase.fail(failure);
              } else {
                phase.end(result);
              }
            });
  }

  private Hook.Ending round(Call call) {
    Phase phase = phases.get();
    if (phase != null && phase.isInside(Place.current().step())) {
      phase.roundOf(call.receiver());
    }
    return Hook.Ending.NOTHING;
  }

  /** Returns {@code ResolveStar} for {@code org.apache.spark.sql.Analyzer$ResolveStar$}. */
  static String simpleName(String className) {
    return className.replaceAll("^.*\\.|\\$\\$anon.*|\\$+$", "").replaceAll("^.*\\$", "");
  }
}
