package dev.flipbook.dump.read;

import dev.flipbook.dump.read.internal.query.Search;
import java.util.List;
import java.util.stream.Stream;

/** The matching lines that one step made or removed. See {@link Run#find}. */
public final class Finding {
  private final Search.Result result;

  Finding(Search.Result result) {
    this.result = result;
  }

  /** Returns the step. */
  public RunStep step() {
    return new RunStep(result.step());
  }

  /** Returns whether the step's input is unknown, so that the lines may be older than the step. */
  public boolean isFirstSight() {
    return result.step().before() == null;
  }

  /**
   * Returns whether the run proves that this step made and removed all these lines. If not, the
   * step's {@link RunStep#note} says what else may have.
   */
  public boolean isCertain() {
    return Stream.concat(result.vanished().stream(), result.appeared().stream())
        .allMatch(Search.Match::proven);
  }

  /** Returns the lines that were in the step's input and not in its output. */
  public List<Match> vanished() {
    return result.vanished().stream().map(Match::new).toList();
  }

  /** Returns the lines that were in the step's output and not in its input. */
  public List<Match> appeared() {
    return result.appeared().stream().map(Match::new).toList();
  }

  /** A line that holds a match. */
  public static final class Match {
    private final Search.Match match;

    Match(Search.Match match) {
      this.match = match;
    }

    /** Returns the function or unit that holds the line, or the empty string. */
    public String unit() {
      return match.unit().toString();
    }

    /** Returns the whole line. */
    public String line() {
      return match.line();
    }
  }
}
