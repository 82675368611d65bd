package dev.flipbook.cli;

import dev.flipbook.driver.PipelineChoice;
import dev.flipbook.driver.PipelineFlags;
import dev.flipbook.driver.Watched;
import dev.flipbook.driver.WatchingFlags;
import dev.flipbook.frontend.LeftOut;
import dev.flipbook.ir.Interpreter;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Outcome;
import dev.flipbook.ir.internal.Invocation;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.targets.device.DeviceQueue;
import dev.flipbook.targets.device.Devices;
import dev.flipbook.targets.device.Kernel;
import dev.flipbook.targets.device.Program;
import dev.flipbook.targets.device.Range;
import dev.flipbook.trace.Domain;
import dev.flipbook.trace.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "eval",
    description =
        "Run the pipeline, then run one function in the interpreter or on a device. Of a void function, the arrays that it was given are printed.",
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
  private long operations = Interpreter.DEFAULT_OPERATIONS;

  @Option(
      names = "--max-depth",
      paramLabel = "N",
      description = "Give up when calls nest deeper than N. The default is 10,000.")
  private int depth = Interpreter.DEFAULT_DEPTH;

  @Mixin private Verbosity verbosity;

  @Option(
      names = "--device",
      paramLabel = "FILTER",
      description =
          "Run on the best device that matches, such as opencl:cpu, as --check-each then does. See 'flipbook devices -vv'.")
  private @Nullable String device;

  @Option(
      names = "--range",
      paramLabel = "X[,Y[,Z]]",
      description =
          "Run once for each work-item. The first int parameters get its index, and take no ARG.")
  private @Nullable String sizes;

  @Mixin private Encoding encoding;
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
    if (operations < 0 || depth < 0) {
      throw new InputException("--max-operations and --max-depth take a number that is 0 or more");
    }
    PipelineChoice choice = pipelineFlags.choice();
    Pass<IrModule> pipeline = SmallIrInput.pipeline(choice);
    SmallIrInput input = SmallIrInput.read(List.of(file), encoding.charset());
    if (verbosity.verbose) {
      input.reportLeftOut(true);
    }
    Range range = sizes == null ? null : range(sizes);
    Invocation invocation = invocation(input, range == null ? 0 : range.sizes().size());
    DeviceQueue queue =
        device == null && range == null
            ? null
            : Devices.select(device == null ? "host" : device).queue();
    return Watched.run(
        queue == null ? choice.context() : choice.context().adapter(queue.adapter()),
        watching,
        context -> {
          context.check(pipeline);
          IrModule module = pipeline.apply(input.module());
          return print(
              invocation,
              queue == null
                  ? new Interpreter(module)
                      .withLimits(operations, depth)
                      .call(invocation.function().name(), invocation.arguments().toArray())
                  : launch(queue, module, invocation, range));
        });
  }

  private static Range range(String sizes) {
    try {
      return Range.of(
          Stream.of(sizes.split(",", -1)).map(String::strip).mapToLong(Long::parseLong).toArray());
    } catch (NumberFormatException e) {
      throw new InputException(
          "--range takes one to three sizes, such as 64,64, not '" + sizes + "'", e);
    }
  }

  private Outcome launch(
      DeviceQueue queue, IrModule module, Invocation invocation, @Nullable Range range) {
    // The task shows the build in a trace, and gives the kernel's arrow somewhere to start.
    try (Task unused = Domain.create("eval").task(invocation.function().name());
        Program program = Program.build(queue, module)) {
      Kernel kernel = program.kernel(invocation.function().name()).withLimits(operations, depth);
      return range == null
          ? kernel.call(invocation.arguments().toArray())
          : kernel.call(
              range, invocation.arguments().stream().skip(range.sizes().size()).toArray());
    }
  }

  /** Binds the arguments, after a 0 for each index of a work-item. */
  private Invocation bind(IrModule module, int indexes) {
    try {
      Invocation invocation =
          Invocation.of(
              module,
              function,
              Stream.concat(Collections.nCopies(indexes, "0").stream(), arguments.stream())
                  .toList());
      if (!invocation.arguments().stream().limit(indexes).allMatch(Integer.class::isInstance)) {
        throw new InputException(invocation.function().name() + " has an index that is not an int");
      }
      return invocation;
    } catch (InputException e) {
      throw indexes == 0
          ? e
          : new InputException(
              e.getMessage()
                  + "\n--range "
                  + sizes
                  + " gives the first "
                  + (indexes == 1 ? "argument, an int." : indexes + " arguments, all ints."),
              e);
    }
  }

  private Invocation invocation(SmallIrInput input, int indexes) {
    List<LeftOut> namesakes =
        input.leftOut().stream()
            .filter(method -> Invocation.isNamed(method.method(), function))
            .toList();
    try {
      Invocation invocation = bind(input.module(), indexes);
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
          input.module().functions().stream()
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
