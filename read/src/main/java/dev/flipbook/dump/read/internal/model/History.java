package dev.flipbook.dump.read.internal.model;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a reader found.
 *
 * @param origin the tool that made the run
 * @param steps in start order
 * @param name the run's own name, or the empty string
 * @param dropped how many steps at the start were not kept
 * @param failed whether the run failed outside any step
 * @param running the steps that never ended, or null if the run did
 * @param remarks those of which the run does not tell which step made them
 */
public record History(
    String origin,
    List<RecordedStep> steps,
    String name,
    long dropped,
    boolean failed,
    @Nullable List<RecordedStep> running,
    List<PassRemark> remarks) {
  public History(
      String origin,
      List<RecordedStep> steps,
      String name,
      long dropped,
      boolean failed,
      @Nullable List<RecordedStep> running) {
    this(origin, steps, name, dropped, failed, running, List.of());
  }

  public History(String origin, List<RecordedStep> steps) {
    this(origin, steps, "", 0, false, null);
  }

  /** Returns this history with more remarks that belong to no step. */
  public History withRemarks(List<PassRemark> more) {
    return new History(
        origin,
        steps,
        name,
        dropped,
        failed,
        running,
        Stream.concat(remarks.stream(), more.stream()).toList());
  }

  /** Returns the steps in the order of their endings, in which each has its position. */
  public List<RecordedStep> ended() {
    return steps.stream().sorted(RecordedStep.BY_ENDING).toList();
  }
}
