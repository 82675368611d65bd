package dev.flipbook.hosts.agent.linked;

import static java.util.Objects.requireNonNull;

import dev.flipbook.hosts.agent.hook.Call;
import dev.flipbook.hosts.agent.hook.Hook;
import dev.flipbook.hosts.agent.hook.Members;
import dev.flipbook.hosts.agent.hook.Mismatch;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.PassContext;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Makes the calls that a program would make to use the hosts for javac, Calcite and Soot. */
public final class LinkedHosts {
  private static final String PLANNER = "org.apache.calcite.plan.RelOptPlanner";

  /** A planner holds its watcher through its listener, and the watcher holds the planner. */
  private static final Map<Object, WeakReference<Object>> WATCHERS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final Set<Object> WATCHED_PACKS = Collections.newSetFromMap(new WeakHashMap<>());

  private LinkedHosts() {}

  /** Starts the plugin after those that the command line names. */
  public static List<Hook> javac() {
    return List.of(
        new Hook(
                "javac",
                "com.sun.tools.javac.api.BasicJavacTask",
                "initPlugins",
                LinkedHosts::startPlugin)
            .in("com.sun.tools.javac."));
  }

  private static Hook.Ending startPlugin(Call call) {
    return (result, failure) -> {
      // The command line may have named the plugin itself.
      if (failure == null && call.isWatched()) {
        Object plugin = Members.construct(HostLoader.load(call.type(), "javac.FlipbookPlugin"));
        Members.call(plugin, "init", call.receiver(), new String[0]);
      }
    };
  }

  /** Does for any planner what the overrides in {@code WatchedHepPlanner} do. */
  public static List<Hook> calcite() {
    return List.of(
        new Hook("calcite", PLANNER, "findBestExp", LinkedHosts::plan),
        new Hook(
                "calcite",
                "org.apache.calcite.plan.AbstractRelOptPlanner",
                "isRuleExcluded",
                LinkedHosts::isExcluded)
            .in("org.apache.calcite.plan."));
  }

  private static Hook.Ending plan(Call call) {
    Object watcher = watcherOf(call.receiver());
    if (watcher == null) {
      try {
        watcher =
            Members.callStatic(
                HostLoader.load(call.type(), "calcite.RuleWatcher"), "attach", call.receiver());
      } catch (FlipbookException tooOld) {
        throw new Mismatch(String.valueOf(tooOld.getMessage()));
      }
      addAdapter(call.type(), "calcite.internal.PlanAdapter");
      WATCHERS.put(call.receiver(), new WeakReference<>(watcher));
    }
    Object listener = requireNonNull(new Members.Property("listener").of(requireNonNull(watcher)));
    Members.call(listener, "beginPlanning");
    return (result, failure) -> {
      if (failure != null) {
        Members.call(listener, "failPlanning", failure);
      } else {
        Members.call(listener, "endPlanning");
      }
    };
  }

  /** The planner is asked first, since a rule that it excludes itself makes no step. */
  private static Hook.Ending isExcluded(Call call) {
    Object watcher = watcherOf(call.receiver());
    if (watcher == null) {
      return Hook.Ending.NOTHING;
    }
    Object excluded = Members.call(call.receiver(), "isRuleExcluded", call.argument(0));
    return call.skip(
        Boolean.TRUE.equals(excluded)
            ? excluded
            : Members.call(watcher, "excludes", call.argument(0)));
  }

  private static @Nullable Object watcherOf(Object planner) {
    WeakReference<Object> known = WATCHERS.get(planner);
    return known == null ? null : known.get();
  }

  /**
   * Attaches before the first pack runs, and again before all do, by when the user's transforms are
   * in.
   */
  public static List<Hook> soot() {
    return List.of(
        new Hook("soot", "soot.Pack", "apply", call -> attachSoot(call, /* again= */ false))
            .in("soot.")
            .exactly(),
        new Hook("soot", "soot.PackManager", "runPacks", call -> attachSoot(call, true)).exactly(),
        new Hook("soot", "soot.PackManager", "runBodyPacks", call -> attachSoot(call, true))
            .exactly());
  }

  private static Hook.Ending attachSoot(Call call, boolean again) {
    Class<?> manager = Members.classBeside(call.type(), "soot.PackManager");
    synchronized (WATCHED_PACKS) {
      if (WATCHED_PACKS.add(requireNonNull(Members.callStatic(manager, "v"))) || again) {
        addAdapter(manager, "soot.internal.BodyAdapter");
        Members.callStatic(HostLoader.load(manager, "soot.SootWatcher"), "attach");
      }
    }
    return Hook.Ending.NOTHING;
  }

  private static void addAdapter(Class<?> compiler, String name) {
    PassContext.current().addAdapter(ADAPTERS.get(HostLoader.load(compiler, name)));
  }

  private static final ClassValue<IrAdapter<?>> ADAPTERS =
      new ClassValue<>() {
        @Override
        protected IrAdapter<?> computeValue(Class<?> type) {
          return (IrAdapter<?>) Members.construct(type);
        }
      };
}
