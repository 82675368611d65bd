package dev.flipbook.targets.device;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.Interpreter;
import dev.flipbook.ir.Outcome;
import dev.flipbook.ir.Type;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.targets.internal.backend.Elements;
import dev.flipbook.targets.internal.backend.Timeline;
import dev.flipbook.trace.internal.kernel.KernelTrace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Interprets a function, for one work-item after the other. */
final class HostFunction implements FunctionKernel.Runner {
  private final DeviceQueue queue;
  private final Interpreter interpreter;
  private final Func function;
  private final KernelTrace.Kernel description;

  HostFunction(DeviceQueue queue, Interpreter interpreter, Func function) {
    this.queue = queue;
    this.interpreter = interpreter;
    this.function = function;
    this.description = new KernelTrace.Kernel(function.name(), 0, 0);
  }

  @Override
  public Outcome run(
      List<Long> range, List<Long> group, Object[] arguments, long operations, int depth) {
    Map<Memory, Object> copies = new HashMap<>();
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof Memory memory) {
        Type element = function.parameters().get(i).type().element();
        arguments[i] =
            copies.computeIfAbsent(memory, unused -> Elements.toArray(memory.contents(), element));
        if (Elements.typeOf(arguments[i].getClass()) != element) {
          throw new FlipbookException("the same memory can't be arrays of two types");
        }
      }
    }
    List<Long> one = List.of(1L);
    Consumer<Timeline.Timer> launch =
        queue.timeline.launch(
            description, range.isEmpty() ? one : range, group.isEmpty() ? one : group);
    Interpreter limited = interpreter.withLimits(operations, depth);
    Outcome outcome =
        range.isEmpty()
            ? limited.call(function.name(), arguments)
            : each(limited, range, arguments);
    if (launch != null) {
      launch.accept((before, after) -> new Timeline.Span(before, after - before));
      queue.timeline.report();
    }
    copies.forEach((memory, array) -> memory.write(0, Elements.pack(array)));
    return outcome;
  }

  private Outcome each(Interpreter limited, List<Long> range, Object[] arguments) {
    Outcome first = null;
    long operations = 0;
    long items = range.stream().reduce(1L, Math::multiplyExact);
    for (long item = 0; item < items; item++) {
      long rest = item;
      for (int i = range.size() - 1; i >= 0; i--) {
        arguments[i] = (int) (rest % range.get(i));
        rest /= range.get(i);
      }
      Outcome outcome = limited.call(function.name(), arguments);
      operations += outcome.operations();
      if (first == null && !(outcome instanceof Outcome.Returned)) {
        first = outcome;
      }
      if (outcome instanceof Outcome.GaveUp) {
        break;
      }
    }
    return first == null ? new Outcome.Returned(null, operations) : first;
  }
}
