package dev.flipbook.hosts.agent;

import dev.flipbook.hosts.agent.boot.Bridge;
import dev.flipbook.hosts.agent.hook.Hook;
import dev.flipbook.hosts.agent.hook.Hooks;
import dev.flipbook.hosts.agent.linked.LinkedHosts;
import dev.flipbook.hosts.agent.profile.Profile;
import dev.flipbook.hosts.agent.spark.Spark;
import dev.flipbook.hosts.agent.survey.Survey;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.BuiltInHost;
import dev.flipbook.text.Daemons;
import dev.flipbook.text.FoundHook;
import dev.flipbook.text.Terminal;
import dev.flipbook.text.WatchLog;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Starts the agent. Every JVM of a build pays for this, so the pass manager loads only its parser
 * of flags until a hooked method is called.
 */
public final class Attach {
  private Attach() {}

  /** Called by the agent's entry. A mistake in what to attach to ends the JVM with status 2. */
  @SuppressWarnings("SystemExitOutsideMain")
  public static void start(Instrumentation instrumentation) {
    String findings = System.getProperty(FoundHook.PROPERTY);
    if (findings != null) {
      Survey.start(instrumentation, Path.of(findings));
      return;
    }
    Flags flags = Flags.NONE;
    List<Hook> all = new ArrayList<>();
    try {
      flags = Flags.fromOutsideUnchecked();
      for (String what : new LinkedHashSet<>(flags.values("attach"))) {
        if (!what.isEmpty()) {
          all.addAll(hooksOf(what));
        }
      }
    } catch (InputException e) {
      Terminal.ERR.printDirectly("error: " + e.getMessage() + System.lineSeparator());
      System.exit(2);
    }
    if (all.isEmpty()) {
      Hooks.warn("Flipbook's agent has nothing to attach to; set FLIPBOOK=attach=WHAT,time, say");
      return;
    }
    Hooks hooks = new Hooks(all);
    if (Bridge.install(hooks)) {
      hooks.install(instrumentation);
      hooks.reportUnmatchedAtExit(flags.has(WatchLog.KEY));
      if (flags.has(WatchLog.KEY) && Daemons.isThisJvm()) {
        WatchLog.detach();
      }
    }
  }

  private static List<Hook> hooksOf(String what) {
    for (BuiltInHost host : BuiltInHost.values()) {
      if (host.label().equals(what)) {
        return switch (host) {
          case SPARK -> Spark.hooks();
          case KOTLIN, SCALA3, SCALA2, TRINO, CLOSURE -> Profile.builtIn(what).hooks();
          case JAVAC -> LinkedHosts.javac();
          case CALCITE -> LinkedHosts.calcite();
          case SOOT -> LinkedHosts.soot();
        };
      }
    }
    return Profile.of(what).hooks();
  }
}
