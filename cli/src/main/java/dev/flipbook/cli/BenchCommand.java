package dev.flipbook.cli;

import dev.flipbook.benchmarks.BaselineComparison;
import dev.flipbook.benchmarks.BenchmarkResult;
import dev.flipbook.benchmarks.PassBenchmark;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.internal.Growth;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.internal.Json;
import dev.flipbook.pipeline.internal.Progress;
import dev.flipbook.pipeline.internal.Table;
import dev.flipbook.pipeline.internal.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "bench",
    description = "Measure each step with JMH, on the IR that it really receives.",
    footer = "%nExample:%n  flipbook bench examples/Kernels.java --quick --save before.json")
final class BenchCommand implements Callable<Integer> {
  /** Cache effects alone can lift a linear pass some way above 1. */
  private static final double SUSPICIOUS_EXPONENT = 1.5;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = ".java or .ir files.")
  private List<String> files;

  @Option(names = "--quick", description = "Give rough figures, in about half a minute.")
  private boolean quick;

  @Option(
      names = "--pass",
      paramLabel = "PASS",
      description = "Measure only this pass, or one occurrence such as dce#2.")
  private List<String> passes = new ArrayList<>();

  @Option(names = "--save", paramLabel = "F", description = "Write JMH's JSON here.")
  private @Nullable Path save;

  @Option(
      names = "--baseline",
      paramLabel = "F",
      description = "Compare with a saved result, and exit 1 on a slowdown.")
  private @Nullable Path baseline;

  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      description = "The slowdown that counts, beyond the error. The default is 10.")
  private double threshold = 10;

  @Option(
      names = "--scale",
      description = "Grow the input, and report each pass's growth exponent.")
  private boolean scale;

  @Option(names = "--json", description = "Write the report as JSON.")
  private boolean json;

  @Mixin private PipelineFlags pipelineFlags;

  @Override
  public Integer call() {
    checkFlags();
    BenchmarkResult earlier = baseline == null ? null : BenchmarkResult.read(baseline);
    PipelineChoice choice = pipelineFlags.choice();
    Sources sources = Sources.read(files);
    sources.reportLeftOut(false);
    // Forks get the IR as text, which spares each of them the Java parser.
    String text = sources.module().toString();
    PassBenchmark<IrModule> full =
        PassBenchmark.of(choice::pipeline, () -> IrModule.parse(text, "input"))
            .context(choice::context)
            .passes(passes.toArray(new String[0]));
    try (Progress progress = new Progress()) {
      PassBenchmark<IrModule> benchmark = quick ? full.quick() : full;
      Consumer<String> show = Terminal.ERR.isInteractive() ? progress::show : System.err::println;
      if (scale) {
        String report = scale(benchmark, text, show);
        progress.close();
        System.out.print(report);
        return 0;
      }
      BenchmarkResult result = benchmark.progress(show).run();
      progress.close();
      return report(result, earlier);
    }
  }

  private void checkFlags() {
    if (scale && (save != null || baseline != null)) {
      throw new InputException("--scale can't be combined with --save or --baseline");
    }
    if (!(threshold >= 0)) {
      throw new InputException("--threshold must be 0 or more");
    }
    Results.check(save, Sources.javaFiles(files));
  }

  private int report(BenchmarkResult result, @Nullable BenchmarkResult earlier) {
    if (!json) {
      System.out.print(result.render());
    }
    if (save != null) {
      result.save(save);
    }
    BaselineComparison comparison =
        earlier == null ? null : result.compare(earlier, threshold / 100);
    List<String> slowdowns = comparison == null ? List.of() : comparison.slowdowns();
    Map<String, Double> ratios = comparison == null ? Map.of() : comparison.ratios();
    if (json) {
      System.out.println(
          Json.write(
              result.steps().stream()
                  .map(
                      step ->
                          Json.object(
                              "step",
                              step.number(),
                              "pass",
                              step.key(),
                              "ns",
                              step.nanos(),
                              "error_ns",
                              step.errorNanos(),
                              "bytes",
                              step.allocatedBytes(),
                              "rough",
                              quick,
                              "ratio",
                              ratios.get(step.key()),
                              "slower",
                              slowdowns.contains(step.key())))
                  .toList()));
    } else if (comparison != null) {
      System.out.print("\n" + comparison.render());
    }
    return slowdowns.isEmpty() ? 0 : 1;
  }

  private String scale(PassBenchmark<IrModule> benchmark, String text, Consumer<String> show) {
    int[] sizes = quick ? new int[] {8, 128} : new int[] {8, 32, 128};
    Map<String, Double> byCount =
        benchmark
            .progress(line -> show.accept("round 1 of 2: " + line))
            .scale(size -> Growth.moreFunctions(IrModule.parse(text, "input"), size), sizes);
    Map<String, Double> byLength =
        benchmark
            .progress(line -> show.accept("round 2 of 2: " + line))
            .scale(size -> Growth.longerFunctions(IrModule.parse(text, "input"), size), sizes);
    if (json) {
      return Json.write(
              Json.object("more_functions", byCount, "longer_functions", byLength, "rough", quick))
          + "\n";
    }
    Table table = new Table("lrrl").row("pass", "more functions", "longer functions", "");
    byCount.forEach(
        (pass, count) -> {
          double length = byLength.getOrDefault(pass, Double.NaN);
          table.row(
              pass,
              String.format(Locale.ROOT, "%.2f", count),
              String.format(Locale.ROOT, "%.2f", length),
              Math.max(count, length) >= SUSPICIOUS_EXPONENT ? "worse than linear" : "");
        });
    return table
        + "Time grows as size to this power: 1 is linear, and 2 is quadratic."
        + (quick ? " These figures are rough.\n" : "\n");
  }
}
