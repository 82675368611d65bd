package dev.flipbook.dump.read;

import java.util.List;

/** The matching lines that one step made or removed. See {@link Run#find}. */
public final class Finding {
  private final RunStep step;
  private final boolean firstSight;
  private final List<Match> vanished;
  private final List<Match> appeared;

  Finding(RunStep step, boolean firstSight, List<Match> vanished, List<Match> appeared) {
    this.step = step;
    this.firstSight = firstSight;
    this.vanished = List.copyOf(vanished);
    this.appeared = List.copyOf(appeared);
  }

  /** Returns the step. */
  public RunStep step() {
    return step;
  }

  /** Returns whether the step's input is unknown, so that the lines may be older than the step. */
  public boolean isFirstSight() {
    return firstSight;
  }

  /** Returns the lines that were in the step's input and not in its output. */
  public List<Match> vanished() {
    return vanished;
  }

  /** Returns the lines that were in the step's output and not in its input. */
  public List<Match> appeared() {
    return appeared;
  }

  /** A line that holds a match. */
  public static final class Match {
    private final String unit;
    private final String line;

    Match(String unit, String line) {
      this.unit = unit;
      this.line = line;
    }

    /** Returns the function or unit that holds the line, or the empty string. */
    public String unit() {
      return unit;
    }

    /** Returns the whole line. */
    public String line() {
      return line;
    }
  }
}
