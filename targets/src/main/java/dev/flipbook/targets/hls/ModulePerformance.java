package dev.flipbook.targets.hls;

import dev.flipbook.pipeline.internal.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The speed and size of one hardware module, its children included. Times are in clock cycles, and
 * what is not known is null.
 */
public final class ModulePerformance {
  // Gives the keys of a module that has no loop.
  private static final LoopPerformance NO_LOOP =
      new LoopPerformance(
          "",
          Bounds.UNKNOWN,
          Bounds.UNKNOWN,
          new LoopPerformance.Timing(null, Bounds.UNKNOWN, Bounds.UNKNOWN, Bounds.UNKNOWN),
          List.of(),
          List.of());

  private final String name;
  private final boolean estimate;
  private final Bounds latency;
  private final Bounds interval;
  private final Area area;
  private final List<LoopPerformance> loops;

  /** What the module takes of the chip. */
  record Area(
      @Nullable Long bram,
      @Nullable Long uram,
      @Nullable Long dsp,
      @Nullable Long flipFlops,
      @Nullable Long luts) {}

  ModulePerformance(
      String name,
      boolean estimate,
      Bounds latency,
      Bounds interval,
      Area area,
      List<LoopPerformance> loops) {
    this.name = name;
    this.estimate = estimate;
    this.latency = latency;
    this.interval = interval;
    this.area = area;
    this.loops = List.copyOf(loops);
  }

  /** Returns the module's name. */
  public String name() {
    return name;
  }

  /** Returns whether the figures are from {@link Synthesizer#estimate}, and not from a report. */
  public boolean isEstimate() {
    return estimate;
  }

  /** Returns the time from the start to the result. */
  public Bounds latency() {
    return latency;
  }

  /** Returns the time from one start to the next. */
  public Bounds interval() {
    return interval;
  }

  /** Returns the number of 18-kilobit block memories. */
  public @Nullable Long bram() {
    return area.bram();
  }

  /** Returns the number of UltraRAM blocks. */
  public @Nullable Long uram() {
    return area.uram();
  }

  /** Returns the number of DSP slices. */
  public @Nullable Long dsp() {
    return area.dsp();
  }

  /** Returns the number of flip-flops. */
  public @Nullable Long flipFlops() {
    return area.flipFlops();
  }

  /** Returns the number of look-up tables. */
  public @Nullable Long luts() {
    return area.luts();
  }

  /** Returns the outermost loops. */
  public List<LoopPerformance> loops() {
    return loops;
  }

  /** Returns every loop, depth first. */
  public List<LoopPerformance> allLoops() {
    return loops.stream().flatMap(LoopPerformance::depthFirst).toList();
  }

  /** Returns the first loop with the highest latency. An unknown latency counts as the highest. */
  public Optional<LoopPerformance> slowestLoop() {
    return allLoops().stream()
        .max(
            Comparator.comparingLong(
                loop -> Objects.requireNonNullElse(loop.latency().max(), Long.MAX_VALUE)));
  }

  ModulePerformance withLoops(List<LoopPerformance> replacements) {
    return new ModulePerformance(name, estimate, latency, interval, area, replacements);
  }

  Map<String, @Nullable Object> toMap() {
    Map<String, @Nullable Object> map =
        Json.object(
            "module_bram", bram(),
            "module_uram", uram(),
            "module_dsp", dsp(),
            "module_latency", latency.max(),
            "module_interval", interval.max());
    map.putAll(slowestLoop().orElse(NO_LOOP).toMap());
    if (loops.isEmpty()) {
      map.put("loop_name", null);
    }
    map.put("loops", allLoops().stream().map(LoopPerformance::toMap).toList());
    if (estimate) {
      map.put("estimate", true);
    }
    return map;
  }
}
