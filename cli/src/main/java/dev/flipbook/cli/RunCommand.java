package dev.flipbook.cli;

import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.Pass;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Compile Java or IR, run the pipeline, and print the IR.",
    footer = "%nExample:%n  flipbook run examples/Kernels.java --time --dump pass_ir")
final class RunCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = ".java or .ir files; - is IR on standard input.")
  private List<String> files;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Write the result here.")
  private @Nullable Path output;

  @Option(
      names = {"-v", "--verbose"},
      description = "Say why each method was left out.")
  private boolean verbose;

  @Mixin private PipelineFlags pipelineFlags;
  @Mixin private WatchingFlags watching;

  @Override
  public Integer call() {
    PipelineChoice choice = pipelineFlags.choice();
    Pass<IrModule> pipeline = choice.pipeline();
    Sources sources = Sources.read(files);
    sources.reportLeftOut(verbose);
    return Watched.run(
        choice.context(),
        watching,
        context -> {
          context.check(pipeline);
          Results.write(output, pipeline.apply(sources.module()).toString());
          return 0;
        });
  }
}
