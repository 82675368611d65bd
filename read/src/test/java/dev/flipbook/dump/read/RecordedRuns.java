package dev.flipbook.dump.read;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.StepHandle;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;

/** Records small runs for the tests that read them. */
abstract class RecordedRuns {
  static final String INPUT =
      """
      func @A.f(%x: int) -> int {
        %t = mul %x, 2
        return %t
      }

      func @A.g(%y: int) -> int {
        return %y
      }
      """;
  static final Pass<String> IDLE = Pass.of("idle", ir -> ir);
  static final Pass<String> REDUCE = replacing("reduce", "mul %x, 2", "shl %x, 1");
  static final Pass<String> ZERO = replacing("zero", "return %y", "return 0");

  @TempDir Path temporary;
  final Map<Run, Path> paths = new HashMap<>();
  private int runs;

  static Pass<String> replacing(String name, String from, String to) {
    return Pass.of(name, ir -> ir.replace(from, to));
  }

  Path record(Consumer<PassContext> work, PassInstrument... more) {
    Path out = temporary.resolve("run" + runs++);
    try (PassContext context =
        PassContext.builder()
            .adapter(IrAdapter.of(String.class, "ir", ir -> ir))
            .instruments(new DumpIR(out))
            .instruments(more)
            .enter()) {
      work.accept(context);
    }
    return out;
  }

  Run run(String input, List<Pass<String>> passes) {
    return open(record(context -> Sequential.of("all", passes).apply(input)));
  }

  Run open(Path path) {
    Run run = Run.open(path);
    paths.put(run, path);
    return run;
  }

  Run host(List<String> units, String miscompiled) {
    return Run.open(
        record(
            context -> {
              for (String unit : units) {
                StepHandle step = context.ask(PassInfo.of("opt"), unit, null, () -> null);
                step.begin(() -> unit);
                step.end(() -> unit + (unit.equals(miscompiled) ? " wrong" : " done"));
              }
            }));
  }
}
