package dev.flipbook.suite;

import static java.util.Objects.requireNonNull;

import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures, prints the tables, and with {@code --write} puts them into the manual. */
public final class Compare {
  private Compare() {}

  /** Takes the project's root, then {@code --write} and the names of parts, or of rows. */
  public static void main(String[] arguments) throws IOException, RunnerException {
    Path root = Path.of(arguments[0]).toAbsolutePath();
    List<String> asked =
        Stream.of(arguments).skip(1).filter(argument -> !argument.equals("--write")).toList();
    List<String> known =
        Stream.concat(
                Stream.of("peers", "timed", "nested", "servers", "scale", "growth"),
                Stream.of(Work.values()).map(Work::name))
            .toList();
    if (!known.containsAll(asked)) {
      System.err.println(
          "usage: benchmarks/compare [--write] [any of " + String.join(" ", known) + "]");
      System.exit(2);
    }
    boolean write = asked.size() < arguments.length - 1;
    Predicate<String> wanted = part -> asked.isEmpty() || asked.contains(part);
    Path directory = Files.createTempDirectory("flipbook-compare");
    Map<String, String> tables = new LinkedHashMap<>();
    try {
      PeerCosts peers = new PeerCosts(directory);
      List<Row> rows = new ArrayList<>();
      for (Work work : Work.values()) {
        if (wanted.test("peers") || asked.contains(work.name())) {
          rows.add(measure(work, peers));
          System.err.print(rows.get(rows.size() - 1).markdown());
        }
      }
      if (wanted.test("peers")) {
        tables.put(
            "peers",
            Row.HEADER
                + rows.stream().map(Row::markdown).collect(Collectors.joining())
                + "\n"
                + machine());
        if (write) {
          TextFiles.write(root.resolve("docs/images/performance.svg"), Chart.svg(rows));
        }
      }
      if (wanted.test("timed")) {
        tables.put("timed", TimedSteps.table());
      }
      if (wanted.test("nested")) {
        tables.put("nested", Nested.table(root, directory));
      }
      if (wanted.test("servers")) {
        tables.put("servers", Servers.table(directory));
      }
      if (wanted.test("scale")) {
        tables.put("scale", Scale.table(root, directory, peers));
      }
      if (wanted.test("growth")) {
        tables.put("growth", Growth.table());
      }
    } finally {
      Commands.remove(directory);
    }
    tables.values().forEach(System.out::println);
    if (write) {
      tables.forEach((part, table) -> replace(root.resolve("docs/performance.md"), part, table));
    }
  }

  private static Row measure(Work work, PeerCosts peers) throws RunnerException {
    boolean slowToWarm = work == Work.PARSE_AND_PRINT || work == Work.OPTIMIZE;
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .include(OurCosts.class.getName())
                    .param("work", work.name())
                    .mode(Mode.AverageTime)
                    .timeUnit(TimeUnit.NANOSECONDS)
                    .forks(1)
                    .jvmArgs("-Xms1g", "-XX:+AlwaysPreTouch")
                    .warmupIterations(slowToWarm ? 20 : 5)
                    .warmupTime(TimeValue.milliseconds(400))
                    .measurementIterations(7)
                    .measurementTime(TimeValue.milliseconds(300))
                    .addProfiler(GCProfiler.class)
                    .verbosity(VerboseMode.SILENT)
                    .shouldFailOnError(true)
                    .build())
            .runSingle();
    double bytes =
        requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm")).getScore();
    return new Row(
        work,
        result.getPrimaryResult().getStatistics().getPercentile(50) / work.events,
        bytes / work.events,
        peers.llvm(work),
        peers.mlir(work));
  }

  private static String machine() {
    Path facts = Path.of("/proc/cpuinfo");
    Matcher model =
        Pattern.compile("model name\\s*: (.*)")
            .matcher(Files.exists(facts) ? TextFiles.read(facts) : "");
    return "Measured on "
        + Runtime.getRuntime().availableProcessors()
        + " cores ("
        + (model.find() ? model.group(1) : System.getProperty("os.arch"))
        + "), JDK "
        + Runtime.version().feature()
        + ".\n";
  }

  private static void replace(Path page, String part, String table) {
    String start = "<!-- " + part + " -->\n";
    String text = TextFiles.read(page);
    int from = text.indexOf(start) + start.length();
    TextFiles.write(
        page, text.substring(0, from) + table + text.substring(text.indexOf("<!-- end -->", from)));
  }
}
