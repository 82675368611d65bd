package dev.flipbook.hosts.agent.survey;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls that one thread is in, on a clock that stands still while classes are rewritten. */
final class CallStack {
  private final List<Frame> frames = new ArrayList<>();
  private final Map<Family, Frame> innermost = new HashMap<>();
  private long leftOut;

  /** A call that has not ended. */
  static final class Frame {
    final Site site;
    final int number;
    final Family family;

    private final @Nullable Object[] values;
    private final long start;

    /** The nearest call of the same family around this one. */
    private final @Nullable Frame outer;

    private @Nullable Turns inner;

    private Frame(
        Site site,
        int number,
        Family family,
        @Nullable Object[] values,
        long start,
        @Nullable Frame outer) {
      this.site = site;
      this.number = number;
      this.family = family;
      this.values = values;
      this.start = start;
      this.outer = outer;
    }

    private Turns inner() {
      if (inner == null) {
        inner = new Turns();
      }
      return inner;
    }
  }

  void leaveOut(long nanos) {
    leftOut += nanos;
  }

  int depth() {
    return frames.size();
  }

  Frame top() {
    return frames.get(frames.size() - 1);
  }

  /** Begins a call, and returns the depth beneath it. */
  int push(Site site, int number, Family family, @Nullable Object[] values) {
    Frame frame =
        new Frame(site, number, family, values, System.nanoTime() - leftOut, innermost.get(family));
    frames.add(frame);
    innermost.put(family, frame);
    return frames.size() - 1;
  }

  /** Ends the latest call, and returns how many its site has made. */
  long pop(@Nullable Object result) {
    long now = System.nanoTime();
    Frame call = frames.remove(frames.size() - 1);
    long time = now - leftOut - call.start;
    Frame outer = call.outer;
    if (outer == null) {
      innermost.remove(call.family);
    } else {
      innermost.put(call.family, outer);
    }
    if (outer == null || outer.values[0] != call.values[0]) {
      call.family.add(call.values, result, time, outer == null ? null : outer.inner());
    }
    if (outer == null && call.family.wantsItsSurroundings()) {
      call.family.layInside(innermost.keySet());
    }
    return call.site.add(call.start, outer == null ? time : 0, call.values, result);
  }
}
