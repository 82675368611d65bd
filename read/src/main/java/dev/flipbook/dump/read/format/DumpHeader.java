package dev.flipbook.dump.read.format;

import static java.util.Objects.requireNonNull;

/** What the line above a dump, or the name of its file, says. See {@link LogFormat}. */
public final class DumpHeader {
  private final Kind kind;
  private final String pass;
  private final String unit;
  private final String input;
  private final long number;

  /** What the text below a header is. Each kind has a method that makes such a header. */
  public enum Kind {
    BEFORE,
    AFTER,
    BOTH,
    UNCHANGED,
    START,
    OTHER
  }

  private DumpHeader(Kind kind, String pass, String unit, String input, long number) {
    this.kind = kind;
    this.pass = requireNonNull(pass, "pass");
    this.unit = requireNonNull(unit, "unit");
    this.input = requireNonNull(input, "input");
    this.number = number;
  }

  /** Says that the whole IR follows, as a pass left it. */
  public static DumpHeader after(String pass) {
    return new DumpHeader(Kind.AFTER, pass, "", "", 0);
  }

  /** Says that the whole IR follows, as a pass is about to get it. */
  public static DumpHeader before(String pass) {
    return new DumpHeader(Kind.BEFORE, pass, "", "", 0);
  }

  /**
   * Says that a pass changed the IR. One text follows, from which {@link LogFormat#side} takes the
   * input and the output.
   */
  public static DumpHeader both(String pass) {
    return new DumpHeader(Kind.BOTH, pass, "", "", 0);
  }

  /** Says that a pass changed nothing, and that no IR follows. */
  public static DumpHeader unchanged(String pass) {
    return new DumpHeader(Kind.UNCHANGED, pass, "", "", 0);
  }

  /** Says that the IR follows as it is before the passes to come. It makes no step. */
  public static DumpHeader start() {
    return new DumpHeader(Kind.START, "", "", "", 0);
  }

  /** Says that what follows, up to the next header, is known and is no IR. */
  public static DumpHeader other() {
    return new DumpHeader(Kind.OTHER, "", "", "", 0);
  }

  /** Returns this header for a dump that holds one unit alone. */
  public DumpHeader on(String unit) {
    return new DumpHeader(kind, pass, unit, input, number);
  }

  /** Returns this header for one of several programs, which are never compared with each other. */
  public DumpHeader of(String input) {
    return new DumpHeader(kind, pass, unit, input, number);
  }

  /** Returns this header with its file's place in the run, for names that don't sort rightly. */
  public DumpHeader at(long number) {
    return new DumpHeader(kind, pass, unit, input, number);
  }

  public Kind kind() {
    return kind;
  }

  /** Returns the name of the pass. */
  public String pass() {
    return pass;
  }

  /** Returns the unit, or the empty string for the whole IR. */
  public String unit() {
    return unit;
  }

  /** Returns what {@link #of} was given, or the empty string. */
  public String input() {
    return input;
  }

  /** Returns what {@link #at} was given, or 0. */
  public long number() {
    return number;
  }

  /** Returns whether the dump is the pass's input. */
  public boolean isBefore() {
    return kind == Kind.BEFORE;
  }
}
