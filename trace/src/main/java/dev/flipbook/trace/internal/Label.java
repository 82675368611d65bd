package dev.flipbook.trace.internal;

import org.jspecify.annotations.Nullable;

/** A name, and its encoding in each format, which is made once for all events that bear it. */
final class Label {
  final Event.Kind kind;
  final String domain;
  final String text;
  private final String name;
  private final boolean unfinished;
  byte @Nullable [] csv;
  byte @Nullable [] json;
  byte @Nullable [] perfetto;
  @Nullable Tally tally;
  @Nullable Tally domainTally;

  Label(Event event) {
    kind = event.kind;
    domain = event.domain;
    name = event.name;
    unfinished = event.unfinished;
    text =
        (kind == Event.Kind.TASK ? domain + "::" + name : name)
            + (unfinished ? " [unfinished]" : "");
  }

  boolean fits(Event event) {
    return kind == event.kind
        && unfinished == event.unfinished
        && name.equals(event.name)
        && domain.equals(event.domain);
  }
}
