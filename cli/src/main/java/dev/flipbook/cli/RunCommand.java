package dev.flipbook.cli;

import dev.flipbook.driver.Compile;
import dev.flipbook.driver.Inputs;
import dev.flipbook.driver.Language;
import dev.flipbook.driver.Watched;
import dev.flipbook.driver.WatchingFlags;
import dev.flipbook.dump.read.Run;
import dev.flipbook.pipeline.Flags;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Read source or IR, run the pipeline, and print the IR.",
    footer = "%nExample:%n  flipbook run examples/Kernels.java --summary")
final class RunCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "Source files, or files of IR; - is IR on standard input.")
  private List<String> files;

  @Option(
      names = "--summary",
      description =
          "Dump the run, by default to pass_ir, and print which passes changed the program in place of the IR.")
  private boolean summary;

  @Mixin private Results results;

  @Mixin private Verbosity verbosity;

  @Mixin private Encoding encoding;
  @Mixin private IrChoice ir;
  @Mixin private Compile compile;
  @Mixin private WatchingFlags watching;

  @Override
  public Integer call() {
    run(compile.language(files, ir.extension));
    return 0;
  }

  private <T> void run(Language<T> language) {
    results.check(Inputs.sources(language, files));
    Flags flags = Watched.inThisJvm(watching);
    Path dump =
        Path.of(
            Flags.fromOutside().and(flags).value("dump", directory -> directory).orElse("pass_ir"));
    Inputs inputs = new Inputs(encoding.charset(), verbosity.verbose);
    compile.run(
        language,
        () -> inputs.read(language, files),
        context ->
            Watched.withFlags(
                context,
                summary && !Flags.fromOutside().and(flags).has("dump")
                    ? flags.with("dump", dump.toString()).with("refresh", "")
                    : flags),
        text -> {
          if (!summary || results.isGiven()) {
            results.write(text);
          }
        });
    if (summary) {
      try (Run run = Run.open(dump)) {
        System.out.print(RunSummary.of(run, dump));
      }
    }
  }
}
