package dev.flipbook.instruments;

import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of the timing tree: a group, a pass, an analysis or a task, with what ran inside it.
 * Immutable.
 *
 * @see PassTimingInstrument#timings
 */
public final class Timing {
  private final String name;
  private final long self;
  private final long total;
  private final List<Timing> children;

  /** Summed after rounding, so that the printed times add up. */
  private final long totalMicros;

  private final Counts counts;

  /** What a line counts beside its time. */
  record Counts(long runs, long hits, long misses, int threads, int rounds) {}

  Timing(String name, Counts counts, long self, List<Timing> children) {
    this.name = name;
    this.counts = counts;
    this.self = self;
    this.children = List.copyOf(children);
    this.total = self + children.stream().mapToLong(Timing::totalNanos).sum();
    this.totalMicros = micros(self) + children.stream().mapToLong(child -> child.totalMicros).sum();
  }

  /** Returns the name of the group, pass, analysis or task. */
  public String name() {
    return name;
  }

  /** Returns how many steps this line adds up. It is 0 for a group, whose runs are not counted. */
  public long runs() {
    return counts.runs;
  }

  /** Returns how many requests for an analysis found a result. */
  public long hits() {
    return counts.hits;
  }

  /** Returns how many requests for an analysis computed it. */
  public long misses() {
    return counts.misses;
  }

  /** Returns the most threads that a {@code ForEach} used. Its time is the sum over them. */
  public int threads() {
    return counts.threads;
  }

  /** Returns the most rounds that a host's group took in one run, or 0 if it told of none. */
  public int rounds() {
    return counts.rounds;
  }

  /** Returns the time that belongs to no child. */
  public long selfNanos() {
    return self;
  }

  /** Returns the self time and that of all children. */
  public long totalNanos() {
    return total;
  }

  /** Returns the lines beneath this one, in the order in which they first ended. */
  public List<Timing> children() {
    return children;
  }

  /** Writes the lines beneath this one. Passes may nest as deep as the stack, so it uses none. */
  void renderChildren(StringBuilder text) {
    record Level(Timing parent, Iterator<Timing> rest) {}
    Deque<Level> open = new ArrayDeque<>(List.of(new Level(this, children.iterator())));
    while (!open.isEmpty()) {
      Level level = open.element();
      if (!level.rest.hasNext()) {
        open.pop();
        continue;
      }
      Timing line = level.rest.next();
      text.append("\t".repeat(open.size() - 1))
          .append(Labels.oneLine(line.name))
          .append(line.remark());
      text.append(": " + line.totalMicros + "us [" + micros(line.self) + "us] ");
      text.append("(" + line.shareOf(this) + "; " + line.shareOf(level.parent) + ")\n");
      open.push(new Level(line, line.children.iterator()));
    }
  }

  /** It stands before the colon, so that every line ends in the same way for a script. */
  private String remark() {
    if (hits() + misses() > 0) {
      return " ("
          + hits()
          + (hits() == 1 ? " hit, " : " hits, ")
          + misses()
          + (misses() == 1 ? " miss)" : " misses)");
    }
    if (rounds() > 0) {
      return " (" + rounds() + (rounds() == 1 ? " round)" : " rounds)");
    }
    return threads() > 1 ? " (summed over " + threads() + " threads)" : "";
  }

  Object toJson() {
    List<Object> below = new ArrayList<>();
    for (Timing child : children) {
      below.add(child.toJson());
    }
    Map<String, @Nullable Object> line =
        Json.object(
            "name", name, "runs", runs() == 0 ? null : runs(), "total_ns", total, "self_ns", self);
    if (hits() + misses() > 0) {
      line.putAll(Json.object("hits", hits(), "misses", misses()));
    }
    if (threads() > 1) {
      line.put("threads", threads());
    }
    if (rounds() > 0) {
      line.put("rounds", rounds());
    }
    line.put("children", below);
    return line;
  }

  private String shareOf(Timing whole) {
    long hundredths = whole.total == 0 ? 0 : Math.round(10_000.0 * total / whole.total);
    return hundredths / 100 + (hundredths % 100 < 10 ? ".0" : ".") + hundredths % 100 + "%";
  }

  private static long micros(long nanos) {
    return (nanos + 500) / 1000;
  }
}
