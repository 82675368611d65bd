package dev.flipbook.trace.internal;

import dev.flipbook.pipeline.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A step, task or kernel. Its {@link ThreadLog} fills it in, and then the writer only reads it. */
final class Event implements TaskListener.Ending {
  static final long NO_STEP = -1;
  static final String PASS_DOMAIN = "PASS";
  static final String KERNEL_DOMAIN = "KERNEL_DISPATCH";

  enum Kind {
    STEP,
    TASK,
    KERNEL,
    /** Where a kernel's arrow starts when no step or task can carry it. Only drawn. */
    LAUNCH
  }

  /** What few events have, kept apart so that the many stay small. */
  static final class Extras {
    Map<String, Long> counters = Map.of();
    final List<Flow> launches = new ArrayList<>();
    KernelTrace.@Nullable Dispatch dispatch;
    long dispatchId;
  }

  /** An arrow to the kernel of this dispatch, from the moment of its launch. */
  record Flow(long dispatchId, long nanos) {}

  final ThreadLog log;
  final Kind kind;
  final String domain;
  final String name;
  final long correlation;
  long start;
  long end;
  String unit = "";
  @Nullable Boolean changed;
  boolean failed;
  boolean unfinished;

  /** Whether it does not nest among its thread's other events, and so needs another track. */
  boolean aside;

  boolean ended;
  @Nullable Extras extras;

  /** The step that this event is, while it is open. */
  @Nullable Step step;

  /** The event that was open on the thread when this one began. */
  @Nullable Event below;

  /** The next in a batch of finished events. */
  @Nullable Event next;

  Event(ThreadLog log, Kind kind, String domain, String name, long correlation) {
    this.log = log;
    this.kind = kind;
    this.domain = domain;
    this.name = name;
    this.correlation = correlation;
  }

  Extras extras() {
    if (extras == null) {
      extras = new Extras();
    }
    return extras;
  }

  Map<String, Long> counters() {
    return extras == null ? Map.of() : extras.counters;
  }

  List<Flow> launches() {
    return extras == null ? List.of() : extras.launches;
  }

  @Override
  public void end(long nanos) {
    log.end(this, nanos);
  }
}
