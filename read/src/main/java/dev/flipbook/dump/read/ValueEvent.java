package dev.flipbook.dump.read;

import dev.flipbook.dump.read.internal.query.ValueTrace;
import java.util.Optional;

/** Something that happened to a value. See {@link Run#history}. */
public final class ValueEvent {
  private final ValueTrace.Event event;

  /** What happened. */
  public enum Kind {
    /** It was made, or the run first showed it. */
    APPEARED,
    /** The line that defines it changed. */
    CHANGED,
    /** It got another name, and nothing else. */
    RENAMED,
    /** It was removed. */
    VANISHED
  }

  ValueEvent(ValueTrace.Event event) {
    this.event = event;
  }

  /** Returns what happened. */
  public Kind kind() {
    return Kind.valueOf(event.kind().name());
  }

  /** Returns the step that did it, or nothing if the run does not show one. */
  public Optional<RunStep> step() {
    return Optional.ofNullable(event.step()).map(RunStep::new);
  }

  /** Returns the line that defines the value, or for one that vanished the line that did. */
  public String line() {
    return event.line();
  }

  /**
   * Returns false if the run does not show each step's work here, so that an earlier step may have
   * done this, or if on the way here the value could not be told from another.
   */
  public boolean isCertain() {
    return event.certain();
  }
}
