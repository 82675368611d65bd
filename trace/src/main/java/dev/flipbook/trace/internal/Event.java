package dev.flipbook.trace.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A step, task or kernel. The objects are used again, so nobody may keep one. */
class Event {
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
    long launchingThread;
  }

  /** An arrow to the kernel of this dispatch, from the moment of its launch. */
  record Flow(long dispatchId, long nanos) {}

  Kind kind = Kind.TASK;
  String domain = "";
  String name = "";
  String unit = "";
  long correlation;
  long start;
  long end;
  @Nullable Boolean changed;
  boolean failed;
  boolean unfinished;

  /** Whether it does not nest among its thread's other events, and so needs another track. */
  boolean aside;

  @Nullable Extras extras;

  @SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
  final void reset(Kind newKind, String newDomain, String newName, long newCorrelation) {
    if (kind != newKind || domain != newDomain || name != newName) {
      kind = newKind;
      domain = newDomain;
      name = newName;
    }
    correlation = newCorrelation;
    changed = null;
    failed = false;
    unfinished = false;
    aside = false;
    extras = null;
  }

  final Extras extras() {
    if (extras == null) {
      extras = new Extras();
    }
    return extras;
  }

  final Map<String, Long> counters() {
    return extras == null ? Map.of() : extras.counters;
  }
}
