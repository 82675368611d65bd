package dev.flipbook.targets.device;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.Interpreter;
import dev.flipbook.ir.Outcome;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.targets.internal.backend.Elements;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;

/** A function of the IR. It checks a call, and leaves running it to the host or a device. */
final class FunctionKernel extends Kernel {
  private final Func function;
  private final Runner runner;
  private final long operations;
  private final int depth;

  /** Runs a checked call. */
  interface Runner {
    /**
     * Runs the function for each work-item, or once if the range is empty.
     *
     * @param arguments one for each parameter, indexes included: a box, an array or {@link Memory}
     */
    Outcome run(List<Long> range, List<Long> group, Object[] arguments, long operations, int depth);
  }

  FunctionKernel(Program program, Func function, Runner runner) {
    this(program, function, runner, Interpreter.DEFAULT_OPERATIONS, Interpreter.DEFAULT_DEPTH);
  }

  private FunctionKernel(
      Program program, Func function, Runner runner, long operations, int depth) {
    super(program, function.name());
    this.function = function;
    this.runner = runner;
    this.operations = operations;
    this.depth = depth;
  }

  @Override
  public Kernel withLimits(long operations, int depth) {
    return new FunctionKernel(program, function, runner, operations, depth);
  }

  @Override
  public Outcome call(Object... arguments) {
    return run(List.of(), List.of(), arguments);
  }

  @Override
  public Outcome call(Range range, Object... arguments) {
    if (range.sizes().stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b)
        > Integer.MAX_VALUE) {
      throw new InvalidRangeException(
          "the range " + range + " has more than " + Integer.MAX_VALUE + " work-items");
    }
    return run(range.sizes(), range.groupSizes(), arguments);
  }

  @Override
  void enqueue(Range range, Object[] arguments) {
    Outcome outcome = call(range, arguments);
    if (!(outcome instanceof Outcome.Returned)) {
      throw refusal(outcome.toString(), null);
    }
  }

  private Outcome run(List<Long> range, List<Long> group, Object[] arguments) {
    synchronized (program.queue.lock) {
      program.checkOpen();
      try {
        Object[] bound = bind(range.size(), arguments);
        return range.contains(0L)
            ? new Outcome.Returned(null, 0)
            : runner.run(range, group, bound, operations, depth);
      } catch (FlipbookException e) {
        throw refusal(e.getMessage(), e);
      }
    }
  }

  private Object[] bind(int rank, Object[] arguments) {
    List<Var> parameters = function.parameters();
    if (parameters.stream().limit(rank).filter(each -> each.type() == Type.INT).count() != rank) {
      throw new FlipbookException(
          "it must start with an int parameter for each dimension of the range");
    } else if (parameters.size() != rank + arguments.length) {
      throw new FlipbookException(
          "it takes "
              + parameters.stream().skip(rank).map(Var::type).toList()
              + ", and was given "
              + arguments.length
              + " arguments");
    }
    Object[] bound = new Object[parameters.size()];
    Arrays.fill(bound, 0, rank, 0);
    for (int i = rank; i < bound.length; i++) {
      Object argument = arguments[i - rank];
      Memory memory = memory(argument);
      if (!fits(argument, parameters.get(i).type())) {
        throw new FlipbookException(
            "the parameter "
                + parameters.get(i).type()
                + " "
                + parameters.get(i).name()
                + " can't take "
                + (argument instanceof Tensor<?> ? argument : argument.getClass().getSimpleName()));
      }
      bound[i] = memory == null ? argument : memory;
    }
    return bound;
  }

  private static boolean fits(Object argument, Type type) {
    if (argument instanceof Tensor<?> tensor) {
      return tensor.elementType().array() == type;
    } else if (argument instanceof Memory memory) {
      return type.isArray() && memory.size() / Elements.size(type.element()) <= Integer.MAX_VALUE;
    }
    return MethodType.methodType(type.javaClass()).wrap().returnType().isInstance(argument);
  }
}
