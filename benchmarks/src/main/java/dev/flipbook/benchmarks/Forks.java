package dev.flipbook.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.flipbook.benchmarks.internal.Job;
import dev.flipbook.benchmarks.internal.JobFile;
import dev.flipbook.benchmarks.internal.Row;
import dev.flipbook.benchmarks.internal.StepBenchmark;
import dev.flipbook.benchmarks.internal.Workload;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.TextFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Has JMH measure rows: one by one, or in a quick run, in forks that they share. */
final class Forks {
  /** JMH uses Unsafe, of which JDK 24 and later warn. Earlier ones ignore this. */
  private static final String ALLOW_UNSAFE = "-Dsun.misc.unsafe.memory.access=allow";

  /** The only options of the forks that are saved. Others, such as properties, may hold secrets. */
  private static final Pattern TUNING =
      Pattern.compile(
          "-X(m[snx]|ss)\\d+\\w?|-X(int|comp|batch)|-XX:([+-]\\w+|\\w+=[\\d.]+[kKmMgG]?)");

  private final ObjectMapper json = new ObjectMapper();
  private final Schedule schedule;
  private final ForkOptions options;
  private final Profilers profilers;

  Forks(Schedule schedule, ForkOptions options) {
    this.schedule = schedule;
    this.options = options;
    this.profilers = new Profilers(options.profilers());
  }

  BenchmarkResult measure(Workload<?> workload, List<Row> rows) {
    workload.checkCopyable(rows);
    boolean shared = options.budget() != null && options.profilers().isEmpty();
    ArrayNode results = json.createArrayNode();
    Map<String, String> profiles = new LinkedHashMap<>();
    try {
      for (List<Row> batch : shared ? List.of(rows) : rows.stream().map(List::of).toList()) {
        Schedule.Plan plan = plan(batch.size());
        RunResult all = run(workload, batch, plan);
        for (int i = 0; i < batch.size(); i++) {
          results.add(
              toJson(batch.size() == 1 ? all : turns(all, i, batch.size()), batch.get(i), plan));
        }
        Profilers.report(all).ifPresent(text -> profiles.put(batch.get(0).key(), text));
      }
      return new BenchmarkResult(results.toPrettyString() + "\n", "JMH", profiles);
    } catch (IOException e) {
      throw new FlipbookException("can't use the temporary directory: " + TextFiles.reason(e), e);
    }
  }

  /** A profiler writes the file of each fork over the last, so one long fork serves it best. */
  private Schedule.Plan plan(int rows) {
    Schedule.Plan plan = schedule.plan(rows);
    return options.profilers().isEmpty()
        ? plan
        : new Schedule.Plan(
            1, plan.warmups(), plan.iterations(), plan.iterationMillis() * plan.forks());
  }

  private RunResult run(Workload<?> workload, List<Row> rows, Schedule.Plan plan)
      throws IOException {
    String what = rows.size() == 1 ? rows.get(0).first().label() : rows.size() + " steps";
    // The probe would show in a profile.
    long probe = options.profilers().isEmpty() ? plan.probeMillis() * 1_000_000 : 0;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    Path job = Files.createTempFile("flipbook-workload", ".ser");
    Path jfrSettings = Files.createTempFile("flipbook-events", ".jfc");
    try {
      JobFile.write(new Job(workload, rows.stream().map(Row::numbers).toList(), probe), job);
      options.progress().accept("measuring " + what + " " + schedule.status(rows.size()));
      long start = System.nanoTime();
      RunResult result =
          new Runner(
                  jmhOptions(job, jfrSettings, rows, plan),
                  OutputFormatFactory.createFormatInstance(
                      new PrintStream(log, true, UTF_8), VerboseMode.NORMAL))
              .runSingle();
      schedule.finished(rows.size(), (System.nanoTime() - start) / 1_000_000);
      return result;
    } catch (RunnerException e) {
      throw new FlipbookException("JMH could not measure " + what + ": " + why(e, log), e);
    } finally {
      Files.delete(job);
      Files.delete(jfrSettings);
    }
  }

  private Options jmhOptions(Path job, Path jfrSettings, List<Row> rows, Schedule.Plan plan)
      throws IOException {
    // Not the parent's flags: those may be tuned for a short life.
    List<String> arguments =
        new ArrayList<>(List.of("-Xss64m", ALLOW_UNSAFE, JobFile.forkArgument(job)));
    arguments.addAll(JmhModule.forkArguments());
    arguments.addAll(options.jvmArguments());
    TimeValue time = TimeValue.milliseconds(plan.iterationMillis());
    ChainedOptionsBuilder builder =
        new OptionsBuilder()
            .include(Pattern.quote(StepBenchmark.class.getName()))
            .param("number", Long.toString(rows.get(0).first().number()))
            .param("step", rows.get(0).key())
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(plan.forks())
            .warmupIterations(plan.warmups() * rows.size())
            .warmupTime(time)
            .measurementIterations(plan.iterations() * rows.size())
            .measurementTime(time)
            .jvmArgs(arguments.toArray(new String[0]))
            .shouldFailOnError(true);
    profilers.addTo(builder, jfrSettings);
    return builder.build();
  }

  /** A JVM that does not start, as with a bad option, says why only in what it prints. */
  private static String why(RunnerException failure, ByteArrayOutputStream log) {
    String printed = log.toString(UTF_8);
    int death = printed.indexOf("<forked VM failed");
    if (death >= 0) {
      return printed
          .substring(death)
          .lines()
          .filter(line -> !line.isBlank() && !line.matches("[<#].*"))
          .limit(3)
          .collect(Collectors.joining("\n  ", "its JVM stopped\n  ", ""))
          .stripTrailing();
    }
    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
    return String.valueOf(
        cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause.getMessage());
  }

  /** Returns the iterations that were one row's turn. */
  private static RunResult turns(RunResult all, int row, int rows) {
    List<org.openjdk.jmh.results.BenchmarkResult> forks = new ArrayList<>();
    for (var fork : all.getBenchmarkResults()) {
      List<IterationResult> iterations = List.copyOf(fork.getIterationResults());
      forks.add(
          new org.openjdk.jmh.results.BenchmarkResult(
              all.getParams(),
              IntStream.iterate(row, i -> i < iterations.size(), i -> i + rows)
                  .mapToObj(iterations::get)
                  .toList()));
    }
    return new RunResult(all.getParams(), forks);
  }

  /** Returns a result as JMH would save it, had the row been alone in its forks. */
  private ObjectNode toJson(RunResult result, Row row, Schedule.Plan plan) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(text, true, UTF_8))
        .writeOut(List.of(result));
    ObjectNode node = (ObjectNode) json.readTree(text.toByteArray()).get(0);
    List<JsonNode> tuning =
        node.path("jvmArgs")
            .valueStream()
            .filter(each -> TUNING.matcher(each.asText()).matches())
            .toList();
    node.putArray("jvmArgs").addAll(tuning);
    node.put("warmupIterations", plan.warmups())
        .put("measurementIterations", plan.iterations())
        .putObject("params")
        .put("number", Long.toString(row.first().number()))
        .put("step", row.key())
        .put("units", Integer.toString(row.steps().size()))
        .put("quick", Boolean.toString(options.budget() != null));
    return node;
  }
}
