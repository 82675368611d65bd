package dev.flipbook.cli;

import dev.flipbook.frontend.LeftOut;
import dev.flipbook.ir.Interpreter;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Outcome;
import dev.flipbook.ir.internal.Invocation;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Pass;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "eval",
    description =
        "Run the pipeline, then interpret one function. Of a void function, the arrays that it was given are printed.",
    footer = "%nExample:%n  flipbook eval Integer.java bitCount 255")
final class EvalCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "A .java or .ir file; - is IR on standard input.")
  private String file;

  @Parameters(
      index = "1",
      paramLabel = "FUNCTION",
      description = "The method's name, or its full name where that is ambiguous.")
  private String function;

  @Parameters(
      index = "2..*",
      paramLabel = "ARG",
      description = "Written as in Java: -5, 2.5, true, 'a', [3,1,2].")
  private List<String> arguments = new ArrayList<>();

  @Option(
      names = "--max-operations",
      paramLabel = "N",
      description = "Give up after N operations. The default is a billion.")
  private long operations = 1_000_000_000;

  @Option(
      names = "--max-depth",
      paramLabel = "N",
      description = "Give up when calls nest deeper than N. The default is 10,000.")
  private int depth = 10_000;

  @Option(
      names = {"-v", "--verbose"},
      description = "Say why each method was left out.")
  private boolean verbose;

  @Mixin private PipelineFlags pipelineFlags;
  @Mixin private WatchingFlags watching;

  @Spec
  void acceptNegativeLiterals(CommandSpec spec) {
    spec.parser().unmatchedOptionsArePositionalParams(true);
  }

  @Override
  public Integer call() {
    Stream.concat(Stream.of(file, function), arguments.stream())
        .filter(argument -> argument.startsWith("--"))
        .findFirst()
        .ifPresent(
            flag -> {
              throw new InputException(
                  "Unknown option: '" + flag + "'\nSee 'flipbook eval --help'.");
            });
    PipelineChoice choice = pipelineFlags.choice();
    Pass<IrModule> pipeline = choice.pipeline();
    Sources sources = Sources.read(List.of(file));
    if (verbose) {
      sources.reportLeftOut(true);
    }
    Invocation invocation = invocation(sources);
    return Watched.run(
        choice.context(),
        watching,
        context -> {
          context.check(pipeline);
          Interpreter interpreter =
              new Interpreter(pipeline.apply(sources.module())).withLimits(operations, depth);
          return print(
              invocation,
              interpreter.call(invocation.function().name(), invocation.arguments().toArray()));
        });
  }

  private Invocation invocation(Sources sources) {
    List<LeftOut> namesakes =
        sources.leftOut().stream()
            .filter(method -> Invocation.isNamed(method.method(), function))
            .toList();
    try {
      Invocation invocation = Invocation.of(sources.module(), function, arguments);
      if (!namesakes.isEmpty()) {
        System.err.println(
            "note: running "
                + invocation.function().name()
                + "; "
                + namesakes.size()
                + " more of that name left out");
      }
      return invocation;
    } catch (InputException e) {
      if (namesakes.isEmpty()) {
        throw e;
      }
      boolean none =
          sources.module().functions().stream()
              .noneMatch(each -> Invocation.isNamed(each.name(), function));
      throw new InputException(
          (none ? "'" + function + "' was left out:\n" : e.getMessage() + "\nLeft out:\n")
              + namesakes.stream().map(LeftOut::toString).collect(Collectors.joining("\n")),
          e);
    }
  }

  private static int print(Invocation invocation, Outcome outcome) {
    if (outcome instanceof Outcome.GaveUp gaveUp) {
      throw new FlipbookException(
          invocation.function().name() + " gave no result: " + gaveUp.reason());
    }
    boolean nothing = outcome instanceof Outcome.Returned returned && returned.value() == null;
    (nothing ? invocation.arrays() : List.of(outcome.toString())).forEach(System.out::println);
    System.out.flush();
    return outcome instanceof Outcome.Trapped ? 1 : 0;
  }
}
