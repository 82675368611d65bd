import dev.flipbook.dump.DumpIR;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Times a dump of a 3 MB text, of which each pass changes 1%, beside a plain write of that text.
 * Run it as {@code java -cp cli/target/flipbook.jar dump/bench/DumpCost.java EMPTY_DIRECTORY}.
 */
class DumpCost {
  private static final int STEPS = 101;

  public static void main(String[] arguments) throws IOException {
    Path directory = Path.of(arguments[0]);
    String ir = "  %total: int = add %total, 1\n".repeat(100_000);
    long[] dumped = new long[STEPS];
    long[] plain = new long[STEPS];
    try (PassContext context = PassContext.builder().instruments(new DumpIR(directory)).enter()) {
      for (int i = 0; i < STEPS; i++) {
        String next = ir.substring(30_000) + ("  %total: int = sub %total, " + i % 10 + "\n").repeat(1000);
        long start = System.nanoTime();
        ir = Pass.<String>of("edit", unused -> next).apply(ir);
        dumped[i] = System.nanoTime() - start;
        Files.writeString(directory.resolve("plain" + i), ir);
        plain[i] = System.nanoTime() - start - dumped[i];
      }
    }
    System.out.printf("DumpIR %.1f ms, Files.writeString %.1f ms%n", median(dumped), median(plain));
  }

  private static double median(long[] nanos) {
    Arrays.sort(nanos);
    return nanos[nanos.length / 2] / 1e6;
  }
}
