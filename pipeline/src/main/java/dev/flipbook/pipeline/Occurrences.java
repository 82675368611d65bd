package dev.flipbook.pipeline;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Counts how often each pass has been reached for each unit. */
final class Occurrences {
  private final Map<String, AtomicLong> wholeIr = new ConcurrentHashMap<>();
  private final Map<String, Map<String, AtomicLong>> byUnit = new ConcurrentHashMap<>();

  long next(String pass, String unit) {
    Map<String, AtomicLong> counts =
        unit.isEmpty()
            ? wholeIr
            : byUnit.computeIfAbsent(unit, unused -> new ConcurrentHashMap<>());
    AtomicLong count = counts.get(pass);
    if (count == null) {
      count = counts.computeIfAbsent(pass, unused -> new AtomicLong());
    }
    return count.incrementAndGet();
  }

  /** Returns every pass reached, with its highest count in any unit. */
  Map<String, Long> highest() {
    Map<String, Long> highest = new TreeMap<>();
    Stream.concat(Stream.of(wholeIr), byUnit.values().stream())
        .forEach(
            counts -> counts.forEach((pass, count) -> highest.merge(pass, count.get(), Math::max)));
    return highest;
  }
}
