package dev.flipbook.hosts.agent.hook;

import dev.flipbook.hosts.agent.boot.Bridge;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.Terminal;
import dev.flipbook.text.WatchLog;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The hooks of this JVM at run time. It sends each rewritten call to its handler, and sees to it
 * that a hook which does not fit the compiler costs a warning, and never the compile.
 */
public final class Hooks implements Bridge.Watcher {
  private static final Bridge.Watched UNWATCHED =
      new Bridge.Watched() {
        @Override
        public boolean isSkipped() {
          return false;
        }

        @Override
        public Object substitute() {
          throw new IllegalStateException("the call is not skipped");
        }

        @Override
        public void returned(Object result) {}

        @Override
        public void threw(Throwable failure) {}
      };

  private final List<Site> sites = new CopyOnWriteArrayList<>();
  private final Map<List<Object>, Integer> siteNumbers = new HashMap<>();
  private final List<Hook> hooks;
  private final Set<String> stoppedHosts = ConcurrentHashMap.newKeySet();
  private final NearNames loaded = new NearNames();
  private volatile boolean steppedAside;

  public Hooks(List<Hook> hooks) {
    this.hooks = List.copyOf(hooks);
  }

  /** Starts to rewrite classes as they are loaded. */
  public void install(Instrumentation instrumentation) {
    instrumentation.addTransformer(new Transformer(this, hooks, loaded));
  }

  /**
   * Has the JVM's exit bring a warning if no call matched. A build starts JVMs that hold no
   * compiler, so under a watch only a likely mistake is passed on, and the watch decides.
   */
  public void reportUnmatchedAtExit(boolean underAWatch) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread("flipbook-agent") {
              @Override
              public void run() {
                reportUnmatched(underAWatch);
              }
            });
  }

  /** Writes to the real standard error, which a test runner or a build tool has not replaced. */
  public static void warn(String message) {
    Terminal.ERR.printDirectly("warning: " + message + System.lineSeparator());
  }

  /** Returns the number of a site. Those that are alike share one, so reloading adds none. */
  synchronized int siteNumber(
      List<Hook> candidates, boolean isStatic, String method, String descriptor) {
    for (Hook hook : candidates) {
      hook.rewroteACall();
    }
    Integer known =
        siteNumbers.putIfAbsent(List.of(candidates, isStatic, method, descriptor), sites.size());
    if (known != null) {
      return known;
    }
    sites.add(
        new Site(
            candidates,
            isStatic,
            method,
            descriptor,
            List.of(Type.getArgumentTypes(descriptor)),
            Type.getReturnType(descriptor)));
    return sites.size() - 1;
  }

  /** A call through a supertype may be on any object, and one on null is about to throw. */
  @Override
  public Bridge.Watched before(@Nullable Object[] values, Class<?> caller, int number) {
    Site site = sites.get(number);
    Object receiver = values[0];
    if (receiver == null) {
      return UNWATCHED;
    }
    for (Hook hook : site.hooks()) {
      Class<?> type = hook.typeAbove(site.isStatic() ? (Class<?>) receiver : receiver.getClass());
      if (type != null && isLive(hook)) {
        Call call = new Call(this, hook, site, type, caller, values);
        call.begin();
        return call;
      }
    }
    return UNWATCHED;
  }

  @Override
  public CallSite reference(
      MethodHandles.Lookup caller, String name, MethodType type, int number, Object[] arguments)
      throws LambdaConversionException {
    Site site = sites.get(number);
    MethodReference reference = new MethodReference(caller, name, type, arguments);
    try {
      return reference.watched(this, number, site.isStatic());
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      stop(site.hooks().get(0), "can't watch a method reference in " + caller + ": " + e);
      return reference.unwatched();
    }
  }

  /** Flipbook's own errors, such as a bad key or a check's verdict, are meant for the user. */
  void handlerFailed(Hook hook, Throwable failure) {
    if (failure instanceof FlipbookException forTheUser) {
      throw forTheUser;
    }
    stop(
        hook,
        failure instanceof Mismatch ? String.valueOf(failure.getMessage()) : failure.toString());
  }

  boolean isLive(Hook hook) {
    return !steppedAside && (stoppedHosts.isEmpty() || !stoppedHosts.contains(hook.host()));
  }

  void stop(Hook hook, String reason) {
    if (stoppedHosts.add(hook.host())) {
      warn(
          "the hook "
              + hook
              + " does not fit this program: "
              + reason
              + (reason.endsWith("?") ? " It" : "; it")
              + " runs unwatched from here on");
    }
  }

  /**
   * The program's own copy of Flipbook reads {@code FLIPBOOK} too, and would count each step again.
   */
  void stepAside() {
    steppedAside = true;
  }

  private void reportUnmatched(boolean underAWatch) {
    if (steppedAside || !stoppedHosts.isEmpty()) {
      return;
    }
    for (Hook hook : hooks) {
      if (hook.wasRewritten()) {
        return;
      }
    }
    Hook first = hooks.get(0);
    String hint = first.wasTypeSeen() ? "" : loaded.hint(first.type());
    String cause =
        first.wasTypeSeen()
            ? "no class that was loaded calls " + first
            : "the program never loaded " + first.type().replace('/', '.') + hint;
    if (!underAWatch) {
      warn("nothing matched attach=" + first.host() + ": " + cause);
    } else if (first.wasTypeSeen() || !hint.isEmpty()) {
      WatchLog.say(WatchLog.CAUSE, cause);
    }
  }
}
