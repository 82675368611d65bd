package dev.flipbook.hosts.agent.survey;

import dev.flipbook.hosts.agent.boot.Calls;
import dev.flipbook.text.Daemons;
import dev.flipbook.text.FoundHook;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Listens to nearly every call of a program, and reports at its exit. A site whose calls turn out
 * to be many and short is muted, so the program soon runs at close to its own speed.
 */
public final class Survey implements Calls.Listener, ClassFileTransformer {
  private static final int FIRST_CHECK = 64;
  private static final int LAST_CHECK = 1 << 14;
  private static final long SHORT_NANOS = 30_000;

  private final long began = System.nanoTime();
  private final AtomicLong rewritingNanos = new AtomicLong();
  private final Declarations declarations = new Declarations();
  private final SiteRewriter rewriter = new SiteRewriter(this::add);
  private final Map<String, Family> families = new ConcurrentHashMap<>();

  @SuppressWarnings("ThreadLocalUsage") // There is one instance.
  private final ThreadLocal<CallStack> stacks = ThreadLocal.withInitial(CallStack::new);

  private volatile Site[] sites = new Site[1 << 12];
  private int siteCount;
  private volatile boolean over;

  private Survey() {}

  /** Starts to listen. At its exit the JVM leaves a file of findings in the directory. */
  public static void start(Instrumentation instrumentation, Path directory) {
    Survey survey = new Survey();
    if (Calls.install(survey)) {
      try {
        if (Daemons.isThisJvm()) {
          FoundHook.announce(directory);
        }
      } catch (IOException commandHasEnded) {
        return;
      }
      instrumentation.addTransformer(survey);
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> survey.report(directory), "flipbook-hooks"));
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] bytes) {
    if (over
        || loader == null
        || name == null
        || redefined != null
        || name.startsWith("jdk/internal/")
        || loader == getClass().getClassLoader()
        || loader == ClassLoader.getPlatformClassLoader()) {
      return null;
    }
    long start = System.nanoTime();
    try {
      Class.forName(Calls.class.getName(), false, loader);
      ClassReader reader = new ClassReader(bytes);
      declarations.add(reader);
      return rewriter.rewrite(reader);
    } catch (ClassNotFoundException | RuntimeException outOfReach) {
      return null;
    } finally {
      long time = System.nanoTime() - start;
      stacks.get().leaveOut(time);
      rewritingNanos.addAndGet(time);
    }
  }

  private synchronized int add(Site site) {
    if (siteCount == Calls.SITES) {
      return -1;
    }
    Site[] all = siteCount < sites.length ? sites : Arrays.copyOf(sites, 2 * siteCount);
    all[siteCount] = site;
    sites = all;
    return siteCount++;
  }

  @Override
  public int enter(@Nullable Object[] values, int number) {
    Site site = sites[number];
    Object receiver = values[0];
    if (over || (receiver == null && !site.isStatic)) {
      return -1;
    }
    Family family = site.family();
    if (family == null) {
      String type =
          receiver == null ? site.owner : declarations.originOf(site, receiver.getClass());
      family =
          families.computeIfAbsent(
              type + "#" + site.method + site.watchedParameters() + site.argumentCount(),
              key -> new Family(type, site));
      family.join(site);
      site.join(family);
    }
    return stacks.get().push(site, number, family, values);
  }

  @Override
  public void leave(@Nullable Object result, int token) {
    CallStack stack = stacks.get();
    while (stack.depth() > token) {
      CallStack.Frame call = stack.top();
      long calls = stack.pop(stack.depth() == token + 1 ? result : null);
      if (calls >= FIRST_CHECK
          && Long.bitCount(calls) == 1
          && call.site.nanos() / calls < SHORT_NANOS
          && (calls >= LAST_CHECK || !call.family.hasManyInTurn())) {
        Calls.mute(call.number);
      }
    }
  }

  private void report(Path directory) {
    over = true;
    long elapsed = System.nanoTime() - began;
    // Threads may have rewritten classes side by side.
    long total = Math.max(elapsed - rewritingNanos.get(), elapsed / 4);
    Map<Family, Candidate> found = new HashMap<>();
    for (Family family : families.values()) {
      family.candidate(total, declarations).ifPresent(each -> found.put(family, each));
    }
    Set<Family> partial = Visitors.thinOut(found);
    List<Ranking.Entry<Candidate>> entries = new ArrayList<>();
    found.forEach(
        (family, each) -> {
          List<Candidate> around =
              family.around().stream().map(found::get).filter(Objects::nonNull).toList();
          String owner = each.hooks().get(0).owner();
          boolean hasOuterTwin =
              around.stream().anyMatch(outer -> outer.hooks().get(0).owner().equals(owner));
          entries.add(
              new Ranking.Entry<>(
                  each,
                  each.evidence(),
                  around.stream()
                      .filter(outer -> !outer.hooks().get(0).owner().equals(owner))
                      .map(Candidate::evidence)
                      .toList(),
                  partial.contains(family)
                      ? Ranking.Kin.ONE_KIND_OF_NODE
                      : hasOuterTwin ? Ranking.Kin.INNER_TWIN : Ranking.Kin.NONE));
        });
    synchronized (this) {
      for (Candidate each : Stages.among(Arrays.asList(sites).subList(0, siteCount), total)) {
        entries.add(new Ranking.Entry<>(each, each.evidence(), List.of()));
      }
    }
    Findings.write(Ranking.best(entries), directory);
  }
}
