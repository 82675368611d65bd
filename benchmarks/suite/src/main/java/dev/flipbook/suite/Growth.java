package dev.flipbook.suite;

import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import dev.flipbook.ir.IrModule;
import dev.flipbook.passes.Passes;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassCatalog;
import dev.flipbook.pipeline.PassContext;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** What ten times the input costs each pass, the parser and the printer. */
final class Growth {
  private static final long NANOS_EACH = 500_000_000;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private Growth() {}

  private record Input(String text, IrModule module) {
    Input(int functions, int length, int depth) {
      this(
          Modules.loops(functions, length, depth),
          IrModule.parse(Modules.loops(functions, length, depth), "workload"));
    }
  }

  static String table() {
    try (PassContext everyPassOn = PassContext.builder().optLevel(3).enter()) {
      return measure();
    }
  }

  private static String measure() {
    Map<String, Function<Input, Object>> subjects = new LinkedHashMap<>();
    subjects.put("parser", input -> IrModule.parse(input.text, "workload"));
    subjects.put("printer", input -> Modules.fresh(input.module).toString());
    for (Pass<IrModule> pass : PassCatalog.load(IrModule.class).passes()) {
      if (Passes.pipeline().passes().stream().anyMatch(info -> info.name().equals(pass.name()))) {
        subjects.put("`" + pass.name() + "`", input -> pass.apply(Modules.fresh(input.module)));
      }
    }
    List<List<Input>> axes =
        List.of(
            List.of(new Input(40, 1, 1), new Input(400, 1, 1)),
            List.of(new Input(1, 40, 1), new Input(1, 400, 1)),
            List.of(new Input(1, 1, 40), new Input(1, 1, 400)));
    StringBuilder table =
        new StringBuilder("| Ten times the | Functions | Length | Nesting |\n|---|--:|--:|--:|\n");
    subjects.forEach(
        (name, subject) -> {
          table.append("| ").append(name);
          // The first figures would be those of the JIT at work.
          axes.forEach(axis -> ratios(subject, axis.get(0), axis.get(1)));
          axes.forEach(
              axis -> table.append(" | ").append(ratios(subject, axis.get(0), axis.get(1))));
          table.append(" |\n");
        });
    return table.toString();
  }

  /**
   * Alternates the two sizes, so that both see the same compiled code, and keeps the least of each.
   */
  private static String ratios(Function<Input, Object> subject, Input small, Input large) {
    double[] least = {Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE};
    for (long end = System.nanoTime() + NANOS_EACH; System.nanoTime() < end; ) {
      for (int size = 0; size < 2; size++) {
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        requireNonNull(subject.apply(size == 0 ? small : large));
        least[size] = Math.min(least[size], (double) (System.nanoTime() - start));
        least[size + 2] =
            Math.min(least[size + 2], (double) (THREADS.getCurrentThreadAllocatedBytes() - bytes));
      }
    }
    return String.format(Locale.ROOT, "%.1f× / %.1f×", least[1] / least[0], least[3] / least[2]);
  }
}
