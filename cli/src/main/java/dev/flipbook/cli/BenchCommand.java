package dev.flipbook.cli;

import dev.flipbook.benchmarks.BaselineComparison;
import dev.flipbook.benchmarks.BenchmarkPage;
import dev.flipbook.benchmarks.BenchmarkResult;
import dev.flipbook.benchmarks.GrowthCurves;
import dev.flipbook.benchmarks.PassBenchmark;
import dev.flipbook.benchmarks.StepCost;
import dev.flipbook.benchmarks.Verdict;
import dev.flipbook.driver.Inputs;
import dev.flipbook.driver.Language;
import dev.flipbook.driver.PipelineChoice;
import dev.flipbook.driver.PipelineFlags;
import dev.flipbook.driver.Plugins;
import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Durations;
import dev.flipbook.text.Json;
import dev.flipbook.text.Progress;
import dev.flipbook.text.Terminal;
import dev.flipbook.text.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "Source files, or files of IR.")
  private List<String> files;

  @Option(names = "--quick", description = "Give rough figures, in about half a minute.")
  private boolean quick;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Like --quick, but in this time, such as 90s.")
  private @Nullable String budget;

  @Option(
      names = "--pass",
      paramLabel = "PASS",
      description =
          "Measure only this pass, one occurrence such as dce#2, or one unit such as dce@f.")
  private List<String> passes = new ArrayList<>();

  @Option(names = "--save", paramLabel = "F", description = "Write JMH's JSON here.")
  private @Nullable Path save;

  @Mixin private BenchGate gate;

  @Option(
      names = "--scale",
      description = "Grow the input, and report each pass's growth exponent.")
  private boolean scale;

  @Option(names = "--json", description = "Write the report as JSON.")
  private boolean json;

  @Option(
      names = "--markdown",
      paramLabel = "F",
      description = "Write the table here in Markdown. - is standard output.")
  private @Nullable Path markdown;

  @Option(
      names = "--html",
      paramLabel = "F",
      description = "Write a chart of the costs here and, with --scale, of the growth.")
  private @Nullable Path html;

  @Option(names = "--jvm-arg", paramLabel = "OPTION", description = "Give the forks this option.")
  private List<String> jvmArguments = new ArrayList<>();

  @Option(
      names = "--prof",
      paramLabel = "NAME",
      description = "Run one of JMH's profilers, such as stack or jfr:dir=out.")
  private List<String> profilers = new ArrayList<>();

  @Mixin private Encoding encoding;
  @Mixin private PipelineFlags pipelineFlags;

  @Override
  public Integer call() {
    checkFlags();
    Optional<BenchmarkResult> earlier = gate.read();
    PipelineChoice choice = pipelineFlags.choice();
    Plugins.install(choice.plugins());
    Language<?> language = Language.choose(files, null);
    if (scale && !language.parses()) {
      throw new InputException("--scale needs an IR whose adapter is Parsing");
    }
    boolean fileBySize = scale && language.adapter().type() != IrModule.class;
    List<String> texts =
        fileBySize
            ? files.stream().map(file -> text(language, List.of(file))).toList()
            : List.of(text(language, files));
    BenchInput input =
        new BenchInput(
            choice,
            language.adapter().type().getName(),
            Collections.max(texts, Comparator.comparingInt(String::length)),
            List.copyOf(files),
            encoding.charset().name());
    try (Progress progress = new Progress()) {
      Consumer<String> show = Terminal.ERR.isInteractive() ? progress::show : System.err::println;
      if (!scale) {
        BenchmarkResult result = benchmark(input, show).run();
        progress.close();
        return report(result, earlier);
      }
      GrowthReport growth =
          fileBySize
              ? GrowthReport.ofFiles(benchmark(input, show), texts, input, isQuick())
              : GrowthReport.ofSmallIr(benchmark(input, show), input.text(), isQuick(), show);
      Optional<BenchmarkResult> costs =
          Optional.ofNullable(html).map(unused -> benchmark(input, show).run());
      progress.close();
      System.out.print(json ? growth.json() + "\n" : growth.render());
      costs.ifPresent(result -> chart(BenchmarkPage.of(result), growth.curves()));
      return 0;
    }
  }

  private void checkFlags() {
    if (scale && (save != null || gate.file().isPresent())) {
      throw new InputException("--scale can't be combined with --save or --baseline");
    }
    if (scale && (markdown != null || !profilers.isEmpty())) {
      throw new InputException("--scale can't be combined with --markdown or --prof");
    }
    if (json && isStandardOutput(markdown)) {
      throw new InputException("--json and --markdown - would both write to standard output");
    }
    if (isStandardOutput(html)) {
      throw new InputException("--html needs the name of a file");
    }
    List<Path> precious = new ArrayList<>(files.stream().map(Path::of).toList());
    Results.check(save, precious);
    gate.file().ifPresent(precious::add);
    Results.check(markdown, precious);
    Results.check(html, precious);
  }

  private static boolean isStandardOutput(@Nullable Path file) {
    return file != null && file.toString().equals("-");
  }

  private boolean isQuick() {
    return quick || budget != null;
  }

  private <T> String text(Language<T> language, List<String> sources) {
    return language.adapter().print(new Inputs(encoding.charset(), false).read(language, sources));
  }

  private <T> PassBenchmark<T> benchmark(BenchInput input, Consumer<String> progress) {
    PassBenchmark<T> full =
        input
            .<T>benchmark()
            .onlyPasses(passes.toArray(new String[0]))
            .jvmArguments(jvmArguments.toArray(new String[0]))
            .profilers(profilers.toArray(new String[0]))
            .progress(progress);
    try {
      return budget != null ? full.quick(Durations.parse(budget)) : quick ? full.quick() : full;
    } catch (IllegalArgumentException e) {
      throw new InputException("bad value '" + budget + "' for --budget: " + e.getMessage(), e);
    }
  }

  private int report(BenchmarkResult result, Optional<BenchmarkResult> earlier) {
    Optional<BaselineComparison> comparison = Optional.empty();
    try {
      if (save != null) {
        result.save(save);
      }
      comparison = earlier.map(old -> gate.compare(result, old));
    } finally {
      // Minutes of measuring are worth showing, whatever has failed since.
      print(result, comparison);
    }
    if (markdown != null && !isStandardOutput(markdown)) {
      TextFiles.write(markdown, markdown(result, comparison));
    }
    BenchmarkPage page = BenchmarkPage.of(result);
    chart(comparison.map(page::with).orElse(page), Map.of());
    return comparison.filter(gate::fails).isPresent() ? 1 : 0;
  }

  private void print(BenchmarkResult result, Optional<BaselineComparison> comparison) {
    if (json) {
      System.out.println(json(result, comparison));
    } else if (isStandardOutput(markdown)) {
      System.out.print(markdown(result, comparison));
    } else {
      System.out.print(result.render() + comparison.map(each -> "\n" + each.render()).orElse(""));
    }
    System.out.flush();
    result.profiles().forEach((key, text) -> System.err.print(key + ":\n" + text.indent(2)));
  }

  private static String markdown(BenchmarkResult result, Optional<BaselineComparison> comparison) {
    return comparison.map(BaselineComparison::toMarkdown).orElseGet(result::toMarkdown);
  }

  private void chart(BenchmarkPage costs, Map<String, GrowthCurves> growths) {
    if (html != null) {
      BenchmarkPage page = costs;
      for (Map.Entry<String, GrowthCurves> growth : growths.entrySet()) {
        page = page.with(growth.getKey(), growth.getValue());
      }
      TextFiles.write(html, page.toHtml());
    }
  }

  private String json(BenchmarkResult result, Optional<BaselineComparison> comparison) {
    Map<String, Verdict> verdicts = comparison.map(BaselineComparison::verdicts).orElse(Map.of());
    Map<String, Double> ratios = comparison.map(BaselineComparison::ratios).orElse(Map.of());
    Map<String, Double> bytes = comparison.map(BaselineComparison::bytesRatios).orElse(Map.of());
    List<String> grown = comparison.map(BaselineComparison::allocatingMore).orElse(List.of());
    List<Object> steps = new ArrayList<>();
    for (StepCost step : result.steps()) {
      Verdict verdict = verdicts.get(step.key());
      steps.add(
          Json.object(
              "step", step.number(),
              "pass", step.name(),
              "occurrence", step.occurrence(),
              "ns", step.nanos(),
              "error_ns", step.errorNanos(),
              "bytes", step.allocatedBytes(),
              "rough", isQuick(),
              "ratio", ratios.get(step.key()),
              "slower", verdict == Verdict.SLOWER,
              "key", step.key(),
              "units", step.units(),
              "noise", step.isNoise(),
              "verdict", verdict == null ? null : verdict.toString(),
              "bytes_ratio", bytes.get(step.key()),
              "allocates_more", grown.contains(step.key())));
    }
    return Json.write(steps);
  }
}
