package dev.flipbook.hosts.agent.survey;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds passes that share no method: a driver calls {@code unit.resolve()} and then {@code
 * unit.generate()}, or hands the IR to one static method after another.
 */
final class Stages {
  private static final int RESULT = Site.ARGUMENTS + 1;
  private static final int FEWEST = 3;

  /** A call that takes less than this part of the costliest beside it is no stage. */
  private static final double SLIGHT = 0.01;

  private Stages() {}

  static List<Candidate> among(List<Site> sites, long totalNanos) {
    Map<String, List<Site>> byCaller = new LinkedHashMap<>();
    for (Site site : sites) {
      // An overload that calls the next holds all of that one's stages, and is none of them.
      boolean callsItself =
          site.owner.equals(site.callerClass) && site.method.equals(site.callerMethod);
      if (site.nanos() > 0 && !site.owner.startsWith("java.") && !callsItself) {
        byCaller
            .computeIfAbsent(site.callerClass + "#" + site.callerMethod, key -> new ArrayList<>())
            .add(site);
      }
    }
    return byCaller.values().stream()
        .flatMap(all -> inOneCaller(all, totalNanos).stream())
        .toList();
  }

  private static Optional<Candidate> inOneCaller(List<Site> all, long totalNanos) {
    Site costliest = all.stream().max(Comparator.comparingLong(Site::nanos)).orElseThrow();
    List<Site> sites =
        all.stream()
            .filter(site -> site.nanos() > SLIGHT * costliest.nanos())
            .sorted(Comparator.comparingLong(Site::firstStart))
            .toList();
    List<Candidate> found = new ArrayList<>();
    for (int first = 0; first + FEWEST <= sites.size(); first++) {
      for (int slot = 0; slot < RESULT; slot++) {
        following(sites.subList(first, sites.size()), slot, totalNanos).ifPresent(found::add);
      }
    }
    return found.stream().max(Comparator.comparingDouble(each -> Ranking.score(each.evidence())));
  }

  /** Follows what the first site had in a slot through the sites after it. */
  private static Optional<Candidate> following(List<Site> sites, int start, long totalNanos) {
    Site first = sites.get(0);
    Object sample =
        first.identity(start) == 0 ? null : requireNonNull(first.family()).sample(start);
    if (sample == null) {
      return Optional.empty();
    }
    Set<Integer> objects = new HashSet<>(Set.of(first.identity(start)));
    Map<Family, Candidate.Hook> hooks = new LinkedHashMap<>();
    List<Site> stages = new ArrayList<>();
    Map<Integer, Class<?>> inputs = new HashMap<>();
    for (int i = 0; i < sites.size(); i++) {
      Site site = sites.get(i);
      int slot = slotOf(site, objects);
      if (slot >= 0) {
        Set<Integer> result = Set.of(site.identity(RESULT));
        boolean returnsIr =
            sites.stream().skip(i + 1L).anyMatch(later -> slotOf(later, result) > 0)
                || (slot > 0 && objects.size() > 1 && site.identity(RESULT) != 0);
        objects.addAll(returnsIr ? result : Set.of());
        stages.add(site);
        Object input = requireNonNull(site.family()).sample(slot);
        if (input != null) {
          inputs.putIfAbsent(site.identity(slot), input.getClass());
        }
        hooks.putIfAbsent(
            requireNonNull(site.family()),
            new Candidate.Hook(
                site.owner + "#" + site.method,
                site.argumentCount(),
                site.expressionOf(slot),
                returnsIr,
                ""));
      }
    }
    int likeness = Vocabulary.likenessToAnIr(sample.getClass());
    // A driver also calls its own methods in a row, and hands its context to each of them.
    if (hooks.size() < FEWEST || likeness < 0 || (likeness == 0 && start == 0)) {
      return Optional.empty();
    }
    long nanos = stages.stream().mapToLong(Site::nanos).sum();
    Evidence evidence =
        new Evidence(
            Math.min(1, (double) nanos / totalNanos),
            hooks.size(),
            hooks.size(),
            hooks.size(),
            0,
            (double) stages.stream().mapToLong(Site::nanos).max().orElse(0) / nanos,
            holdsAnIr(List.copyOf(inputs.values()))
                ? Evidence.Subject.IR
                : Evidence.Subject.UNKNOWN,
            false);
    List<Candidate.Hook> named = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Candidate.Hook hook : hooks.values()) {
      String[] words = hook.method().split("[.$#]", -1);
      String method = words[words.length - 1];
      boolean alone =
          hooks.values().stream().filter(each -> each.method().endsWith("#" + method)).count() == 1;
      String name = alone ? method : words[words.length - 2] + "." + method;
      names.add(name);
      named.add(
          new Candidate.Hook(
              hook.method(), hook.arguments(), hook.input(), hook.returnsIr(), '"' + name + '"'));
    }
    // The type that has most of the stages stands for them all.
    Map<String, Long> owners =
        named.stream().collect(groupingBy(Candidate.Hook::owner, counting()));
    named.sort(Comparator.comparingLong(hook -> -owners.getOrDefault(hook.owner(), 0L)));
    return Optional.of(
        new Candidate(
            named,
            List.of(first.callerClass),
            names,
            List.of(),
            stages.stream().mapToLong(Site::calls).sum(),
            sample,
            evidence));
  }

  /** The first stage may get only a text. An IR is named like one, or replaced by another. */
  private static boolean holdsAnIr(List<Class<?>> inputs) {
    return inputs.stream()
        .anyMatch(
            type ->
                Vocabulary.likenessToAnIr(type) > 0
                    || (!type.getName().startsWith("java.")
                        && Collections.frequency(inputs, type) >= FEWEST));
  }

  private static int slotOf(Site site, Set<Integer> objects) {
    for (int slot = 0; slot < RESULT; slot++) {
      if (site.identity(slot) != 0 && objects.contains(site.identity(slot))) {
        return slot;
      }
    }
    return -1;
  }
}
