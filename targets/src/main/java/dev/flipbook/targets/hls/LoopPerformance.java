package dev.flipbook.targets.hls;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One loop of a hardware module. Times are in clock cycles. Immutable. */
public final class LoopPerformance {
  private final String name;
  private final Bounds tripCount;
  private final Bounds latency;
  private final Timing timing;
  private final List<String> instances;
  private final List<LoopPerformance> loops;

  /** How the rounds follow each other. */
  record Timing(@Nullable String type, Bounds round, Bounds ii, Bounds depth) {}

  LoopPerformance(
      String name,
      Bounds tripCount,
      Bounds latency,
      Timing timing,
      List<String> instances,
      List<LoopPerformance> loops) {
    this.name = name;
    this.tripCount = tripCount;
    this.latency = latency;
    this.timing = timing;
    this.instances = List.copyOf(instances);
    this.loops = List.copyOf(loops);
  }

  /** Returns the loop's label. Loops that were flattened into one join theirs with {@code _}. */
  public String name() {
    return name;
  }

  /** Returns the number of rounds. */
  public Bounds tripCount() {
    return tripCount;
  }

  /** Returns the time for all rounds. */
  public Bounds latency() {
    return latency;
  }

  /** Returns the time for one round of a loop that is not pipelined. */
  public Bounds iterationLatency() {
    return timing.round();
  }

  /** Returns the report's word for the kind of pipeline, which only newer reports have. */
  public Optional<String> pipelineType() {
    return Optional.ofNullable(timing.type());
  }

  /** Returns the initiation interval: the time between the starts of a pipelined loop's rounds. */
  public Bounds ii() {
    return timing.ii();
  }

  /** Returns the number of stages. */
  public Bounds depth() {
    return timing.depth();
  }

  /** Returns the instances of other modules that the loop runs. */
  public List<String> instances() {
    return instances;
  }

  /** Returns the loops directly inside this one. */
  public List<LoopPerformance> loops() {
    return loops;
  }

  Stream<LoopPerformance> depthFirst() {
    return Stream.concat(Stream.of(this), loops.stream().flatMap(LoopPerformance::depthFirst));
  }
}
