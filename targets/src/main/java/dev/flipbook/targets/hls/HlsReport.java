package dev.flipbook.targets.hls;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.internal.Table;
import dev.flipbook.pipeline.internal.TextFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A synthesis report of Vivado HLS or Vitis HLS, for one module or for a whole design. */
public final class HlsReport {
  private final @Nullable String version;
  private final @Nullable String part;
  private final @Nullable String clock;
  private final List<ModulePerformance> modules;

  HlsReport(
      @Nullable String version,
      @Nullable String part,
      @Nullable String clock,
      List<ModulePerformance> modules) {
    this.version = version;
    this.part = part;
    this.clock = clock;
    this.modules = modules;
  }

  /**
   * Reads a file such as {@code csynth.xml}.
   *
   * @throws InputException with the place and the cause, if it is broken or no report
   */
  public static HlsReport read(Path file) {
    return parse(TextFiles.read(file), file.toString());
  }

  /**
   * Reads a report's text.
   *
   * @param origin where the text came from, for errors
   * @throws InputException with the place and the cause, if it is broken or no report
   */
  public static HlsReport parse(String xml, String origin) {
    return new ReportReader(xml, origin).read();
  }

  /** Returns the version of the tool that wrote the report. */
  public @Nullable String version() {
    return version;
  }

  /** Returns the chip that the design is for. */
  public @Nullable String part() {
    return part;
  }

  /** Returns the module that the report is about. */
  public ModulePerformance top() {
    return modules.get(0);
  }

  /** Returns the top module, and then any others that the report lists. */
  public List<ModulePerformance> modules() {
    return modules;
  }

  /** Returns a table of the modules and their loops. */
  public String render() {
    return top().name()
        + (part == null ? "" : " on " + part)
        + (clock == null ? "" : " at " + clock + " ns")
        + (version == null ? "" : ", from HLS " + version)
        + "\n\n"
        + table(modules);
  }

  static String table(List<ModulePerformance> modules) {
    Table table = new Table("lrrrrrrrrr");
    table.row(
        (Object[]) "module/loop latency interval trips depth BRAM URAM DSP FF LUT".split(" ", -1));
    for (ModulePerformance module : modules) {
      table.row(
          module.name() + (module.isEstimate() ? " (estimate)" : ""),
          module.latency(),
          module.interval(),
          "",
          "",
          cell(module.bram()),
          cell(module.uram()),
          cell(module.dsp()),
          cell(module.flipFlops()),
          cell(module.luts()));
      addLoops(table, module.loops(), "  ");
    }
    return table.toString();
  }

  private static void addLoops(Table table, List<LoopPerformance> loops, String indent) {
    for (LoopPerformance loop : loops) {
      table.row(
          indent + loop.name(),
          loop.latency(),
          cell(loop.ii().max()),
          loop.tripCount(),
          cell(loop.depth().max()),
          "",
          "",
          "",
          "",
          "");
      addLoops(table, loop.loops(), indent + "  ");
    }
  }

  static String cell(@Nullable Long count) {
    return count == null ? "-" : count.toString();
  }
}
