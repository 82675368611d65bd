package dev.flipbook.suite;

import dev.flipbook.instruments.PassTimingInstrument;
import dev.flipbook.ir.IrModule;
import dev.flipbook.passes.Passes;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.text.Durations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Whole processes, threads, and work that must fit in a small heap. */
final class Scale {
  static final String HEADER = "| Work | Measured |\n|---|--:|\n";

  private static final int TIMED_STEPS = 10_000_000;

  private Scale() {}

  static String table(Path root, Path directory, PeerCosts peers) throws IOException {
    String flipbook = root.resolve("flipbook").toString();
    Files.writeString(
        directory.resolve("m.ir"), Modules.arithmetic(Modules.Dialect.FLIPBOOK, Modules.FUNCTIONS));
    Files.writeString(
        directory.resolve("million.ir"),
        Modules.arithmetic(Modules.Dialect.FLIPBOOK, 10 * Modules.FUNCTIONS));
    List<String> small = List.of(flipbook, "run", root.resolve("examples/Kernels.java").toString());
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    double[] starts =
        IntStream.range(0, 21)
            .mapToDouble(unused -> Commands.time(directory, small))
            .sorted()
            .toArray();
    double speedup = speedup();
    return HEADER
        + row(
            "`flipbook run examples/Kernels.java`, whole process, median of 21",
            Durations.format(starts[10]))
        + row(
            "Read, optimize and print the module, whole process",
            Durations.format(
                Commands.fastest(3, directory, List.of(flipbook, "run", "m.ir", "-O1"))))
        + row("The same by `opt-22`, which is faster", Durations.format(peers.llvmProcess()))
        + row(
            "`-O2` on the module, warm: two threads against one, same bytes out",
            String.format(Locale.ROOT, "%.2f× faster", speedup))
        + row(
            "A million instructions through `-O2` with dumps, in a 1 GB heap",
            Durations.format(
                Commands.time(
                    directory,
                    List.of(
                        "env",
                        "FLIPBOOK_JAVA_OPTS=-Xmx1g",
                        flipbook,
                        "run",
                        "million.ir",
                        "--dump",
                        "million"))))
        + row(
            "Ten million timed steps in a 64 MB heap",
            Durations.format(
                Commands.time(
                    directory,
                    List.of(
                        java,
                        "-Xmx64m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Scale.class.getName()))));
  }

  /** Runs the timed steps, in a JVM of their own. */
  public static void main(String[] arguments) {
    PassTimingInstrument timing = new PassTimingInstrument();
    Pass<String> pipeline =
        Sequential.of("pair", Pass.of("first", ir -> ir), Pass.of("second", ir -> ir));
    try (PassContext context = PassContext.builder().instruments(timing).enter()) {
      for (int i = 0; i < TIMED_STEPS / 2; i++) {
        pipeline.apply("");
      }
    }
    System.out.print(timing.render());
  }

  private static double speedup() {
    IrModule module = Modules.arithmetic(Modules.FUNCTIONS);
    if (!optimize(module, 1).toString().equals(optimize(module, 2).toString())) {
      throw new FlipbookException("two threads gave other bytes than one");
    }
    return Race.ratio(40, () -> optimize(module, 1), () -> optimize(module, 2));
  }

  private static IrModule optimize(IrModule module, int threads) {
    try (PassContext context = PassContext.builder().threads(threads).enter()) {
      return Passes.pipeline().apply(module);
    }
  }

  static String row(String work, String measured) {
    return "| " + work + " | " + measured + " |\n";
  }
}
