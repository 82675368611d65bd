package dev.flipbook.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.frontend.JavaFrontend;
import dev.flipbook.ir.IrModule;
import dev.flipbook.passes.Passes;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.text.Durations;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** What it costs to leave instruments on: the flight recorder, very many runs, and dumps. */
final class Servers {
  private static final int RUNS = 1_000_000;
  private static final int PARTS = 10;

  private Servers() {}

  static String table(Path directory) throws IOException {
    double recorder = 100 * (recorder(directory) - 1);
    StringBuilder table =
        new StringBuilder(Scale.HEADER)
            .append(
                Scale.row(
                    "The flight recorder with nothing failing, on the JDK's `Arrays.java` at `-O2`",
                    String.format(Locale.ROOT, "%+.1f%%", recorder)));
    String home = System.getProperty("java.home");
    table.append(manyRuns(directory, home, "pool", "dump=kept/{name},dump-if-failed"));
    String newer = System.getenv("JAVA_21_HOME");
    if (newer != null) {
      table.append(manyRuns(directory, newer, "virtual", "dump=kept/{name},dump-if-failed"));
    }
    for (int size : new int[] {4 << 10, 3 << 20}) {
      double ratio = dumpAgainstWriting(directory, size);
      table.append(
          Scale.row(
              "Dumping "
                  + (size >> 10)
                  + " KB a step, printing aside, against writing and renaming the same files",
              String.format(Locale.ROOT, "%.2f×", ratio)));
    }
    return table.toString();
  }

  private static double recorder(Path directory) throws IOException {
    String source;
    try (FileSystem sources =
        FileSystems.newFileSystem(Path.of(System.getProperty("java.home"), "lib", "src.zip"))) {
      source = Files.readString(sources.getPath("java.base/java/util/Arrays.java"));
    }
    IrModule module = JavaFrontend.compile(source, "Arrays.java").module();
    DumpIR.Builder dump = DumpIR.builder(directory.resolve("never")).onlyIfFailed();
    return Race.ratio(
        1200,
        () -> optimize(PassContext.builder().instruments(dump.build()), module),
        () -> optimize(PassContext.builder(), module));
  }

  private static void optimize(PassContext.Builder builder, IrModule module) {
    try (PassContext context = builder.enter()) {
      Passes.pipeline().apply(module);
    }
  }

  private static String manyRuns(Path directory, String javaHome, String threads, String flags)
      throws IOException {
    Path result = directory.resolve(threads + ".txt");
    Commands.time(
        directory,
        List.of(
            Path.of(javaHome, "bin", "java").toString(),
            "-Xmx32m",
            "-Dflipbook=" + flags,
            "-cp",
            System.getProperty("java.class.path"),
            Servers.class.getName(),
            threads,
            result.toString()));
    return Scale.row(
        "A million named runs under it in a 32 MB heap, on "
            + (threads.equals("pool") ? "a pool" : "virtual threads")
            + ": a run in the second tenth, and in the last",
        TextFiles.read(result));
  }

  /** Does the runs, in a JVM of their own, and writes their cost to a file. */
  public static void main(String[] arguments) throws Exception {
    ExecutorService threads =
        arguments[0].equals("pool")
            ? Executors.newFixedThreadPool(8)
            : (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    Pass<String> pipeline =
        Sequential.of("s", Pass.of("strip", String::strip), Pass.of("shout", ir -> ir + "!"));
    int atOnce = 1000;
    Semaphore room = new Semaphore(atOnce);
    double[] nanos = new double[PARTS];
    for (int part = 0; part < PARTS; part++) {
      long start = System.nanoTime();
      for (int i = 0; i < RUNS / PARTS; i++) {
        String name = "req-" + part + "-" + i;
        room.acquire();
        threads.execute(
            () -> {
              try (PassContext context = PassContext.builder().name(name).enter()) {
                pipeline.apply(name);
              }
              room.release();
            });
      }
      room.acquire(atOnce);
      room.release(atOnce);
      nanos[part] = (double) (System.nanoTime() - start) * PARTS / RUNS;
    }
    threads.shutdown();
    TextFiles.write(
        Path.of(arguments[1]),
        Durations.format(nanos[1]) + ", " + Durations.format(nanos[PARTS - 1]));
  }

  private static double dumpAgainstWriting(Path directory, int size) throws IOException {
    int steps = size < 1 << 20 ? 400 : 10;
    List<String> texts = List.of("a".repeat(size), "b".repeat(size));
    Pass<String> flip = Pass.of("flip", ir -> texts.get(ir.charAt(0) == 'a' ? 1 : 0));
    Path place = Files.createTempDirectory(directory, "dumps");
    AtomicInteger count = new AtomicInteger();
    double ratio =
        Race.ratio(
            24,
            () -> {
              try (PassContext context =
                  PassContext.builder()
                      .instruments(new DumpIR(place.resolve("" + count.incrementAndGet())))
                      .enter()) {
                Sequential.of("s", Collections.nCopies(steps, flip)).apply(texts.get(0));
              }
            },
            // One more file than there are steps, for the input.
            () -> write(place.resolve("" + count.incrementAndGet()), texts, steps + 1));
    Commands.remove(place);
    return ratio;
  }

  private static void write(Path directory, List<String> texts, int files) {
    try {
      Path temporary = Files.createDirectory(directory).resolve("tmp");
      for (int i = 0; i < files; i++) {
        Files.write(temporary, texts.get(i % 2).getBytes(UTF_8));
        Files.move(temporary, directory.resolve(i + ".txt"), StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
