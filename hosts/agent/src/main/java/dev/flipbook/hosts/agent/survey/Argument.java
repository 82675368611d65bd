package dev.flipbook.hosts.agent.survey;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one argument of a method has held. */
final class Argument {
  /** Its place among the arguments that are looked at, from 1. */
  final int slot;

  private final Map<Class<?>, Integer> counts = new LinkedHashMap<>(2);
  private final Map<Class<?>, Object> samples = new HashMap<>(2);
  private Object latest;
  private @Nullable Object latestResult;
  private int longestTurn;
  private long calls;
  private long fromResult;
  private long others;

  Argument(int slot, Object first) {
    this.slot = slot;
    this.latest = first;
  }

  void add(Object value, @Nullable Object result, int turn) {
    calls++;
    counts.merge(value.getClass(), 1, Integer::sum);
    samples.put(value.getClass(), value);
    fromResult += value == latestResult ? 1 : 0;
    others += value == latest ? 0 : 1;
    latest = value;
    latestResult = result;
    longestTurn = Math.max(longestTurn, turn);
  }

  /** Returns the latest object of the class that it held most often. */
  Object typical() {
    return samples.getOrDefault(
        Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey(), latest);
  }

  /** Returns whether calls often get here what the call before returned. */
  boolean isReplaced() {
    return fromResult * 3 > calls;
  }

  Evidence.Subject subject() {
    int likeness = Vocabulary.likenessToAnIr(typical().getClass());
    if (likeness < 0) {
      return Evidence.Subject.CONTEXT;
    } else if (isReplaced()) {
      return likeness > 0 ? Evidence.Subject.PIPED_IR : Evidence.Subject.IR;
    }
    return likeness > 0 ? Evidence.Subject.IR : Evidence.Subject.UNKNOWN;
  }

  /** A context is passed on from call to call as well, but it is never replaced. */
  static @Nullable Argument likeliestIr(@Nullable Argument[] all, int longestTurn) {
    return Stream.of(all)
        .filter(Objects::nonNull)
        .max(
            Comparator.comparing(Argument::subject)
                .thenComparing(Argument::isReplaced)
                .thenComparing(each -> each.longestTurn * 2 > longestTurn)
                .thenComparing(each -> each.others > 0)
                .thenComparing(each -> each.slot))
        .orElse(null);
  }
}
