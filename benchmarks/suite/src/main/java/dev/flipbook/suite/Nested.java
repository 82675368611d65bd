package dev.flipbook.suite;

import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.text.Durations;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Function pipelines: on two threads, on very many units, and asking before each rewrite. */
final class Nested {
  private Nested() {}

  static String table(Path root, Path directory) throws IOException {
    double threads = exampleOnTwoThreads(root, directory);
    double growth = Race.ratio(40, units(100_000), units(10_000));
    double ask = rewriteNanos();
    return Scale.HEADER
        + Scale.row(
            "The [example compiler](compiler.md) on 2,000 functions, warm: two threads against one",
            String.format(Locale.ROOT, "%.2f× faster", threads))
        + Scale.row(
            "100,000 units against 10,000, through four passes that share an analysis",
            String.format(Locale.ROOT, "%.1f×", growth))
        + Scale.row("`shouldRewrite` with nobody listening", Durations.format(ask));
  }

  @SuppressWarnings(
      "unchecked") // The example's classes are compiled here, so they have no names yet.
  private static double exampleOnTwoThreads(Path root, Path directory) throws IOException {
    Path classes = directory.resolve("mini");
    try (Stream<Path> files = Files.list(root.resolve("examples/mini"))) {
      Stream<String> sources = files.map(Path::toString).filter(name -> name.endsWith(".java"));
      String[] arguments =
          Stream.concat(Stream.of("-proc:none", "-d", classes.toString()), sources)
              .toArray(String[]::new);
      if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) != 0) {
        throw new FlipbookException("the example does not compile");
      }
    }
    String sums = TextFiles.read(root.resolve("examples/mini/sums.mini"));
    String source =
        IntStream.range(0, 667)
            .mapToObj(i -> sums.replaceAll("square|sum|area", "$0" + i))
            .collect(Collectors.joining());
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      Class<?> mini = loader.loadClass("mini.Mini");
      Lowering<String, Object> parse =
          (Lowering<String, Object>) mini.getMethod("parser", String.class).invoke(null, "sums");
      Pass<Object> optimize = (Pass<Object>) mini.getField("OPTIMIZE").get(null);
      double[] least = {Double.MAX_VALUE, Double.MAX_VALUE};
      for (int round = 0; round < 120; round++) {
        Object module = parse.apply(source);
        try (PassContext context = PassContext.builder().threads(1 + round % 2).enter()) {
          least[round % 2] = Math.min(least[round % 2], Race.time(() -> optimize.apply(module)));
        }
      }
      return least[0] / least[1];
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the example has changed", e);
    }
  }

  private static Runnable units(int count) {
    List<StringBuilder> module =
        IntStream.range(0, count).mapToObj(i -> new StringBuilder("f" + i)).toList();
    Analysis<StringBuilder, Integer> length = Analysis.of("length", StringBuilder::length);
    Pass<StringBuilder> ask =
        Pass.withScope(
            PassInfo.of("ask").preserving(length),
            (unit, scope) -> scope.analysis(length, unit) > 0 ? unit : new StringBuilder());
    Pass<List<StringBuilder>> each =
        ForEach.of(
            "function",
            all -> all,
            StringBuilder::toString,
            Sequential.of("s", Collections.nCopies(4, ask)));
    return () -> each.apply(module);
  }

  private static double rewriteNanos() {
    int asks = 1_000_000;
    Pass<long[]> pass =
        Pass.withScope(
            PassInfo.of("ask"),
            (sum, scope) -> {
              for (int i = 0; i < asks; i++) {
                int place = i;
                if (scope.shouldRewrite("add", () -> "at " + place)) {
                  sum[0] ^= sum[0] + place;
                }
              }
              return sum;
            });
    return IntStream.range(0, 200)
        .mapToDouble(round -> Race.time(() -> pass.apply(new long[1])) / asks)
        .min()
        .orElseThrow();
  }
}
