package dev.flipbook.targets.hls;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The speed and size of one hardware module, its children included. Times are in clock cycles, and
 * what is not known is empty. Immutable.
 */
public final class ModulePerformance {
  private final String name;
  private final boolean estimate;
  private final Bounds latency;
  private final Bounds interval;
  private final Area area;
  private final List<LoopPerformance> loops;

  /** What the module takes of the chip. */
  record Area(
      OptionalLong bram,
      OptionalLong uram,
      OptionalLong dsp,
      OptionalLong flipFlops,
      OptionalLong luts) {}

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
  public OptionalLong bram() {
    return area.bram();
  }

  /** Returns the number of UltraRAM blocks. */
  public OptionalLong uram() {
    return area.uram();
  }

  /** Returns the number of DSP slices. */
  public OptionalLong dsp() {
    return area.dsp();
  }

  /** Returns the number of flip-flops. */
  public OptionalLong flipFlops() {
    return area.flipFlops();
  }

  /** Returns the number of look-up tables. */
  public OptionalLong luts() {
    return area.luts();
  }

  /** Returns the outermost loops. */
  public List<LoopPerformance> loops() {
    return loops;
  }

  /** Returns every loop, depth first. */
  List<LoopPerformance> allLoops() {
    return loops.stream().flatMap(LoopPerformance::depthFirst).toList();
  }

  /**
   * Returns the first loop, at any depth, with the highest latency. An unknown latency counts as
   * the highest.
   */
  public Optional<LoopPerformance> slowestLoop() {
    return allLoops().stream()
        .max(Comparator.comparingLong(loop -> loop.latency().max().orElse(Long.MAX_VALUE)));
  }

  ModulePerformance withLoops(List<LoopPerformance> replacements) {
    return new ModulePerformance(name, estimate, latency, interval, area, replacements);
  }
}
