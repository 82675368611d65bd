package dev.flipbook.dump.read.format;

import static java.util.Objects.requireNonNull;

/** What the line above a dump says. See {@link LogFormat#header}. */
public final class DumpHeader {
  private final String pass;
  private final String unit;
  private final boolean before;

  private DumpHeader(String pass, String unit, boolean before) {
    this.pass = requireNonNull(pass, "pass");
    this.unit = requireNonNull(unit, "unit");
    this.before = before;
  }

  /** Says that the whole IR follows, as a pass left it. */
  public static DumpHeader after(String pass) {
    return new DumpHeader(pass, "", false);
  }

  /** Says that the whole IR follows, as a pass is about to get it. */
  public static DumpHeader before(String pass) {
    return new DumpHeader(pass, "", true);
  }

  /** Returns this header for a dump that holds one unit alone. */
  public DumpHeader on(String unit) {
    return new DumpHeader(pass, unit, before);
  }

  /** Returns the name of the pass. */
  public String pass() {
    return pass;
  }

  /** Returns the unit, or the empty string for the whole IR. */
  public String unit() {
    return unit;
  }

  /** Returns whether the dump is the pass's input. */
  public boolean isBefore() {
    return before;
  }
}
