package dev.flipbook.hosts.agent.hook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.flipbook.hosts.agent.boot.Bridge;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.BuiltInHost;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Sees each class as it is loaded, and passes those that may call a hooked method to {@link
 * CallSites}.
 */
final class Transformer implements ClassFileTransformer {
  private final Hooks state;
  private final List<Hook> hooks;
  private final NearNames loaded;
  private final boolean mayBeMisspelt;
  private final Map<ClassLoader, Hierarchy> hierarchies = new WeakHashMap<>();

  Transformer(Hooks state, List<Hook> hooks, NearNames loaded) {
    this.loaded = loaded;
    this.mayBeMisspelt = !BuiltInHost.labels().contains(hooks.get(0).host());
    this.state = state;
    this.hooks = hooks;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] bytes) {
    if (loader == null
        || name == null
        || redefined != null
        || loader == getClass().getClassLoader()
        || loader == ClassLoader.getPlatformClassLoader()) {
      return null;
    }
    if (name.equals("dev/flipbook/pipeline/PassContext")) {
      state.stepAside();
    }
    if (name.startsWith("dev/flipbook/")) {
      return null;
    }
    if (mayBeMisspelt && !hooks.get(0).wasTypeSeen()) {
      loaded.add(name);
    }
    List<Hook> possible = new ArrayList<>();
    String text = null;
    for (Hook hook : hooks) {
      if (state.isLive(hook) && (hook.looksIn(name) || name.equals(hook.type()))) {
        // Most classes don't hold the method's name at all, and are never parsed.
        text = text != null ? text : new String(bytes, ISO_8859_1);
        if (name.equals(hook.type()) || text.contains(hook.methodBytes())) {
          possible.add(hook);
        }
      }
    }
    try {
      return possible.isEmpty() ? null : rewrite(loader, new ClassReader(bytes), possible);
    } catch (RuntimeException e) {
      state.stop(possible.get(0), "can't rewrite " + name + ": " + e);
      return null;
    }
  }

  private byte @Nullable [] rewrite(ClassLoader loader, ClassReader reader, List<Hook> possible) {
    Hierarchy hierarchy = hierarchyOf(loader);
    for (Hook hook : possible) {
      if (reader.getClassName().equals(hook.type())) {
        hook.sawType();
        Set<String> methods = hierarchy.methodsOf(loader, reader);
        if (methods != null && methods.stream().noneMatch(hook::covers)) {
          state.stop(
              hook,
              "this version of the class has no such method"
                  + InputException.hint(hook.method(), methods));
        }
      }
    }
    CallSites.Matcher matcher =
        new CallSites.Matcher() {
          @Override
          public List<Hook> hooksOf(String owner, String method) {
            List<Hook> found = new ArrayList<>();
            for (Hook hook : possible) {
              if (hook.covers(method)
                  && !(hook.hasWildcard()
                      && owner.startsWith("java/")
                      && !owner.equals(hook.type()))
                  && hook.looksIn(reader.getClassName())
                  && isCalledThrough(hook, owner)) {
                found.add(hook);
              }
            }
            return found;
          }

          private boolean isCalledThrough(Hook hook, String owner) {
            if (owner.equals(hook.type()) || hook.isExact()) {
              return owner.equals(hook.type());
            }
            if (owner.equals(reader.getClassName())) {
              hierarchy.learn(loader, reader);
            }
            return hierarchy.supertypesOf(loader, owner).contains(hook.type())
                || hierarchy.supertypesOf(loader, hook.type()).contains(owner);
          }
        };
    if (!CallSites.mayBeIn(reader, matcher)) {
      return null;
    }
    try {
      Class.forName(Bridge.class.getName(), false, loader);
    } catch (ClassNotFoundException e) {
      throw new Mismatch("its class loader hides the boot class path");
    }
    return CallSites.rewrite(reader, matcher, state);
  }

  private synchronized Hierarchy hierarchyOf(ClassLoader loader) {
    Hierarchy known = hierarchies.get(loader);
    if (known == null) {
      known = new Hierarchy();
      hierarchies.put(loader, known);
    }
    return known;
  }
}
