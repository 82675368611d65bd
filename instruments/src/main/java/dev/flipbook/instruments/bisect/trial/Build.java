package dev.flipbook.instruments.bisect.trial;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A target whose decisions are the files of a build: each gets all of its passes, or none. */
public interface Build extends Target, AutoCloseable {
  /** Returns the steps of one file, while the other files are compiled as a plan says. */
  OneFile within(RecordedStep file, Plan others);

  /** Removes what the trials built with other options than the build's own. */
  @Override
  void close();

  /** The user's command. */
  interface Test {
    /** Runs it with these variables added to its environment. */
    Outcome run(Map<String, String> variables, Duration timeout);
  }

  /** Makes a build for one search. */
  interface Opener {
    Build open(Test test, Duration timeout, Scope scope, boolean ignoreRenames);
  }

  /** A target whose decisions are the steps of one compile. */
  interface OneFile extends Target {
    /**
     * Returns the ways in which a user may build the two sides of an answer, the simplest first.
     */
    List<Repetition> repetitions(Plan lastGood, Plan firstBad);

    /**
     * Says what else is known of the first bad step, which is the plan's focus.
     *
     * @param repeated the way that gave a good and a bad build, if any did
     */
    Conclusion conclude(Plan firstBad, @Nullable Repetition repeated);
  }

  /** The two sides of an answer, built from source by plain commands. */
  interface Repetition {
    String description();

    Verdict runLastGood();

    Verdict runFirstBad();

    /** Returns the lines for a shell that make one side. */
    List<String> commands(boolean bad);
  }

  /**
   * What a report adds to the step and its diff.
   *
   * @param summary the lines before the diff
   * @param ending the lines after it
   * @param members the same, for JSON
   */
  record Conclusion(String summary, String ending, Map<String, @Nullable Object> members) {}
}
