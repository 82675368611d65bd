package dev.flipbook.cli;

import dev.flipbook.driver.PipelineChoice;
import dev.flipbook.driver.PipelineFlags;
import dev.flipbook.driver.Watched;
import dev.flipbook.driver.WatchingFlags;
import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.targets.hls.HardwareTasks;
import dev.flipbook.targets.hls.HlsReport;
import dev.flipbook.targets.hls.Profiler;
import dev.flipbook.targets.hls.SynthesisConfig;
import dev.flipbook.targets.hls.Synthesizer;
import dev.flipbook.targets.hls.TaskProfiles;
import dev.flipbook.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "hls",
    description = "Show what functions cost as hardware: cycles, DSPs and memory blocks.",
    footer =
        "%nExamples:%n  flipbook hls profile examples/Circuits.java%n  flipbook hls report csynth.xml",
    subcommands = {HlsCommand.Report.class, HlsCommand.Profile.class})
final class HlsCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    throw new InputException("hls needs a command: report or profile. See flipbook hls --help");
  }

  @Command(
      name = "report",
      description = "Read a synthesis report of Vitis HLS or Vivado HLS.",
      footer = "%nExample:%n  flipbook hls report project/solution/syn/report/csynth.xml")
  static final class Report implements Callable<Integer> {
    @Parameters(paramLabel = "XML", description = "csynth.xml, or one module's NAME_csynth.xml.")
    private Path file;

    @Option(names = "--json", description = "Map each module's name to its figures.")
    private boolean json;

    @Mixin private Encoding encoding;

    @Override
    public Integer call() {
      HlsReport report = HlsReport.read(file, encoding.charset());
      Results.print(
          json
              ? Json.write(Profiler.getModulePerformanceMap(report.modules())) + "\n"
              : report.render());
      return 0;
    }
  }

  @Command(
      name = "profile",
      description = "Run the pipeline, profile every task, and print the annotated IR.",
      footer = "%nExample:%n  flipbook hls profile examples/Circuits.java -O3 --table")
  static final class Profile implements Callable<Integer> {
    private final SynthesisConfig defaults = new SynthesisConfig();

    @Parameters(
        paramLabel = "FILE",
        arity = "1..*",
        description = ".java or .ir files; - is IR on standard input.")
    private List<String> files;

    @Option(
        names = "--synthesizer",
        paramLabel = "estimate|vitis",
        description = "The default, estimate, needs nothing installed.")
    private String synthesizer = "estimate";

    @Option(
        names = "--work-dir",
        paramLabel = "DIR",
        description = "Give each task a directory here. For vitis the default is hls-work.")
    private @Nullable Path workPath;

    @Option(names = "--task", paramLabel = "FUNCTION", description = "Profile only these.")
    private List<String> tasks = new ArrayList<>();

    @Option(
        names = "--size",
        paramLabel = "ARRAY=N",
        description = "The length of an array parameter: a=64, or dot.a=64.")
    private Map<String, Integer> sizes = new LinkedHashMap<>();

    @Option(names = "--part", paramLabel = "PART", description = "The chip (${DEFAULT-VALUE}).")
    private String part = defaults.part();

    @Option(names = "--clock", paramLabel = "NS", description = "The period (${DEFAULT-VALUE}).")
    private double clock = defaults.clock();

    @Option(
        names = "--uncertainty",
        paramLabel = "SHARE",
        description = "The share of a cycle kept free for routing (${DEFAULT-VALUE}).")
    private double uncertainty = defaults.uncertainty();

    @Option(
        names = "--timeout",
        paramLabel = "TIME",
        converter = Timeouts.class,
        description = "Stop Vitis after this long on one task (30m).")
    private Duration timeout = defaults.timeout();

    @Option(names = "--jobs", paramLabel = "N", description = "Synthesize N tasks at once.")
    private int jobs = defaults.jobs();

    @Option(
        names = "--table",
        description = "Print a table of tasks and loops, not the IR. --json does so as JSON.")
    private boolean table;

    @Mixin private Results results;

    @Mixin private Verbosity verbosity;

    @Mixin private Encoding encoding;
    @Mixin private PipelineFlags pipelineFlags;
    @Mixin private WatchingFlags watching;

    @Override
    public Integer call() {
      results.check(SmallIrInput.javaFiles(files));
      Profiler profiler = new Profiler(Synthesizer.named(synthesizer));
      SynthesisConfig config =
          defaults
              .withPart(part)
              .withClock(clock)
              .withUncertainty(uncertainty)
              .withTimeout(timeout)
              .withJobs(jobs);
      PipelineChoice choice = pipelineFlags.choice();
      Pass<IrModule> pipeline = SmallIrInput.pipeline(choice);
      IrModule marked = read();
      IrModule module =
          Watched.run(
              choice.context(),
              watching,
              context -> {
                context.check(pipeline);
                return pipeline.apply(marked);
              });
      TaskProfiles profiles = profiler.profileTasks(module, workPath, config);
      results.write(
          watching.flags().has("json")
              ? profiles.toJson() + "\n"
              : table ? profiles.render() : profiles.annotatedModule().toString());
      profiles
          .failures()
          .forEach((task, why) -> System.err.println("@" + task.name() + ": " + why));
      return profiles.failures().isEmpty() ? 0 : 1;
    }

    private IrModule read() {
      SmallIrInput input = SmallIrInput.read(files, encoding.charset());
      input.reportLeftOut(verbosity.verbose);
      IrModule module = input.module();
      if (module.functions().isEmpty()) {
        throw new InputException(String.join(", ", files) + ": there is no function to profile");
      }
      for (Map.Entry<String, Integer> size : sizes.entrySet()) {
        module = HardwareTasks.withSize(module, size.getKey(), size.getValue());
      }
      return HardwareTasks.mark(module, tasks);
    }
  }
}
