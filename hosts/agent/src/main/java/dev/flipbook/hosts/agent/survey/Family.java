package dev.flipbook.hosts.agent.survey;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All calls of one method, on whichever implementation. */
final class Family {
  private static final int MOST_COUNTED = 2000;

  /** Only calls that take this long are worth the reflection that finds a name. */
  private static final long NAMED_NANOS = 20_000;

  private final String type;
  private final Site first;
  private final List<Site> sites = new ArrayList<>(1);
  private final Turns outermost = new Turns();
  private final Set<Object> receivers = Collections.newSetFromMap(new IdentityHashMap<>(2));

  /** The time of each implementation, which is a class, or a name if the objects have names. */
  private final Map<Object, Long> times = new LinkedHashMap<>(2);

  private final Map<Object, Class<?>> classOfEach = new HashMap<>(2);
  private final List<Object> receiversInOrder = new ArrayList<>(1);
  private final @Nullable Argument[] arguments = new Argument[Site.ARGUMENTS];
  private @Nullable Set<Family> around;
  private boolean hasNames;
  private long calls;
  private long nestedCalls;
  private long nanos;
  private volatile int longestTurn;

  /** The most implementations that were called in a row, on whatever. */
  private int longestRow;

  Family(String type, Site first) {
    this.type = type;
    this.first = first;
  }

  synchronized void join(Site site) {
    sites.add(site);
  }

  /** Returns true ever more rarely, since to look costs time. */
  synchronized boolean wantsItsSurroundings() {
    return Long.bitCount(calls - nestedCalls) == 1;
  }

  synchronized void layInside(Set<Family> open) {
    if (around == null) {
      around = new HashSet<>(open);
    }
    around.retainAll(open);
  }

  /** Returns the families that all the calls which were looked at lay inside. */
  synchronized Set<Family> around() {
    return around == null ? Set.of() : Set.copyOf(around);
  }

  boolean hasManyInTurn() {
    return longestTurn >= 8;
  }

  /**
   * Adds a call that has ended.
   *
   * @param inner the turns inside the call of this family that holds it, if one does
   */
  synchronized void add(
      @Nullable Object[] values, @Nullable Object result, long time, @Nullable Turns inner) {
    calls++;
    nestedCalls += inner == null ? 0 : 1;
    nanos += inner == null ? time : 0;
    Object receiver = values[0];
    Object implementation = receiver == null ? type : implementationOf(receiver, time);
    if (times.size() < MOST_COUNTED) {
      times.merge(implementation, time, Long::sum);
      classOfEach.put(implementation, receiver == null ? Object.class : receiver.getClass());
    }
    Turns turns = inner == null ? outermost : inner;
    longestRow = Math.max(longestRow, turns.take(implementation, this, null));
    int longest = 0;
    for (int slot = 1; slot < values.length; slot++) {
      Object value = values[slot];
      if (value != null) {
        Argument argument = arguments[slot - 1];
        if (argument == null) {
          argument = new Argument(slot, value);
          arguments[slot - 1] = argument;
        }
        int turn = turns.take(implementation, value, result);
        argument.add(value, result, turn);
        longest = Math.max(longest, turn);
      }
    }
    longestTurn = Math.max(longestTurn, longest);
  }

  private Object implementationOf(Object receiver, long time) {
    if (receivers.size() < MOST_COUNTED) {
      if (receivers.add(receiver)) {
        receiversInOrder.add(receiver);
      }
    }
    String name = time > NAMED_NANOS || hasNames ? PassNames.of(receiver) : "";
    if (name.isEmpty()) {
      return receiver.getClass();
    }
    hasNames = true;
    return name;
  }

  /** Returns what a slot held, where 1 is the first argument that is looked at. */
  synchronized @Nullable Object sample(int slot) {
    Argument argument = slot == 0 ? null : arguments[slot - 1];
    return argument != null
        ? argument.typical()
        : receiversInOrder.stream().findFirst().orElse(null);
  }

  synchronized Optional<Candidate> candidate(long totalNanos, Declarations declarations) {
    // Passes may find the IR in a context that is made anew for each, or in a field.
    boolean hasHiddenIr = longestRow > 2 * longestTurn && receivers.size() <= 3 * times.size();
    int inTurn = hasHiddenIr ? longestRow : longestTurn;
    if (inTurn < 2) {
      return Optional.empty();
    }
    Argument ir = Argument.likeliestIr(arguments, longestTurn);
    long summed = times.values().stream().mapToLong(Long::longValue).sum();
    Evidence evidence =
        new Evidence(
            Math.min(1, (double) nanos / totalNanos),
            inTurn,
            times.size(),
            receivers.size(),
            (double) nestedCalls / calls,
            (double) Collections.max(times.values()) / Math.max(1, summed),
            ir == null || hasHiddenIr ? Evidence.Subject.NONE : ir.subject(),
            true);
    boolean oneOwner = sites.stream().allMatch(site -> site.owner.equals(first.owner));
    String owner =
        declarations.narrowed(oneOwner ? first.owner : type, first.method, classOfEach.values());
    return Optional.of(
        new Candidate(
            List.of(
                new Candidate.Hook(
                    owner + "#" + first.method,
                    first.argumentCount(),
                    ir == null ? "" : first.expressionOf(ir.slot),
                    ir != null && ir.isReplaced(),
                    "")),
            sites.stream().map(site -> site.callerClass).toList(),
            List.of(),
            List.copyOf(receiversInOrder),
            calls,
            ir == null ? null : ir.typical(),
            evidence));
  }
}
