package dev.flipbook.hosts.agent.spark;

import static java.util.Objects.requireNonNull;

import dev.flipbook.hosts.agent.hook.Call;
import dev.flipbook.hosts.agent.hook.Hook;
import dev.flipbook.hosts.agent.hook.Members;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.StepHandle;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes each application of a rule to a plan a step, in its query, phase and batch. */
public final class Spark {
  private static final String SQL = "org.apache.spark.sql.";

  private final Queries queries = new Queries();
  private final Map<String, Rule> rules = new ConcurrentHashMap<>();

  @SuppressWarnings("ThreadLocalUsage") // There is one instance.
  private final ThreadLocal<Place> place =
      ThreadLocal.withInitial(() -> new Place(null, "", null, null));

  private volatile @Nullable Plans plans;

  /**
   * Where a thread is.
   *
   * @param step the rule that is running, inside which others may run
   * @param phase the innermost phase, unless a rule has begun inside it
   */
  private record Place(
      @Nullable Query query, String unit, @Nullable StepHandle step, @Nullable Phase phase) {
    PassContext context() {
      return query != null ? query.context() : PassContext.current();
    }
  }

  /** A rule where it can be skipped, and where bisection must leave it on. */
  private record Rule(PassInfo optional, PassInfo essential) {}

  private Spark() {}

  /** Returns the hooks, which fit Spark 3.5 and 4. */
  public static List<Hook> hooks() {
    Spark spark = new Spark();
    return List.of(
        // Rules are applied in several classes beside RuleExecutor, always through this type.
        hook("catalyst.rules.Rule", "apply", spark::rule).exactly(),
        hook("catalyst.rules.RuleExecutor", "execute", spark::phase),
        hook("catalyst.rules.RuleExecutor$Batch", "rules", spark::round)
            .in(SQL + "catalyst.rules.")
            .exactly(),
        hook(
            "execution.QueryExecution",
            "executePhase",
            call -> spark.inQuery(call, call.receiver(), "", false)),
        hook("execution.QueryExecution$", "createSparkPlan", spark::choosePhysicalPlan).exactly(),
        hook(
                "execution.SQLExecution$",
                "withNewExecutionId",
                call -> spark.inQuery(call, requireNonNull(call.argument(0)), "", true))
            .exactly(),
        hook("execution.adaptive.AdaptiveSparkPlanExec", "withFinalPlanUpdate", spark::adapt)
            .exactly());
  }

  private static Hook hook(String type, String method, Hook.Handler handler) {
    return new Hook("spark", SQL + type, method, handler).in(SQL);
  }

  /** Makes a call a part of an execution's query. An exception ends the query too. */
  private Hook.Ending inQuery(Call call, Object execution, String unit, boolean endsIt) {
    Place outer = place.get();
    Query query = queries.enter(execution, outer.query, plans(call));
    place.set(query == outer.query && unit.isEmpty() ? outer : new Place(query, unit, null, null));
    return (result, failure) -> {
      place.set(outer);
      if (failure != null && outer.query != query) {
        query.context().failRun();
      }
      queries.leave(query, endsIt || failure != null);
    };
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
    Object plan = call.argumentCount() == 1 ? call.argument(0) : null;
    Place outer = place.get();
    if (plan == null || !plans(call).type().isInstance(plan)) {
      return Hook.Ending.NOTHING; // Code generation has rules for expressions, which it caches.
    }
    Phase phase = new Phase(outer.context(), outer.step, call.receiver(), plan);
    place.set(new Place(outer.query, outer.unit, outer.step, phase));
    return (result, failure) -> {
      place.set(outer);
      if (failure != null) {
        phase.fail(failure);
      } else {
        phase.end(result);
      }
    };
  }

  private Hook.Ending round(Call call) {
    Phase phase = place.get().phase;
    if (phase != null) {
      phase.roundOf(call.receiver());
    }
    return Hook.Ending.NOTHING;
  }

  private Hook.Ending rule(Call call) {
    Object plan = call.argument(0);
    if (plan == null || !plans(call).type().isInstance(plan)) {
      return Hook.Ending.NOTHING;
    }
    Rule rule =
        rules.computeIfAbsent(
            (String) Members.get(call.receiver(), "ruleName"),
            name ->
                new Rule(
                    PassInfo.of(simpleName(name)), PassInfo.of(simpleName(name)).asEssential()));
    Place here = place.get();
    boolean optional =
        here.query != null && here.phase != null && here.phase.canSkip(rule.optional.name());
    return step(call, optional ? rule.optional : rule.essential, here, plan);
  }

  private Hook.Ending choosePhysicalPlan(Call call) {
    return step(
        call,
        PassInfo.of("SparkPlanner").asMandatory(),
        place.get(),
        call.argument(call.argumentCount() - 1));
  }

  private Hook.Ending step(Call call, PassInfo info, Place outer, @Nullable Object plan) {
    Supplier<@Nullable Object> input = () -> plan;
    StepHandle step = outer.context().ask(info, outer.unit, outer.step, input);
    if (!step.isAllowed()) {
      return call.skip(plan);
    }
    step.begin(input);
    place.set(new Place(outer.query, outer.unit, step, null));
    return (result, failure) -> {
      place.set(outer);
      if (failure != null) {
        step.fail(failure);
      } else {
        step.end(() -> result);
      }
    };
  }

  private Plans plans(Call call) {
    Plans known = plans;
    if (known == null) {
      known = new Plans(call.type());
      PassContext.current().addAdapter(known); // For the rules that run outside any query.
      plans = known;
    }
    return known;
  }

  /** Returns {@code ResolveStar} for {@code org.apache.spark.sql.Analyzer$ResolveStar$}. */
  static String simpleName(String className) {
    String[] parts =
        className
            .substring(className.lastIndexOf('.') + 1)
            .split("\\$\\$anon", 2)[0]
            .split("\\$", 0);
    return parts.length == 0 || parts[parts.length - 1].isEmpty()
        ? className
        : parts[parts.length - 1];
  }
}
