package dev.flipbook.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.flipbook.benchmarks.internal.Row;
import dev.flipbook.benchmarks.internal.Workload;
import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.Step;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Jvm;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PassBenchmarkTest {
  /** JMH writes its JSON by hand. */
  private static final String STRICT = "strict {\"größe\", [\\]}";

  @TempDir Path directory;

  private static final class Copier implements IrAdapter.Copying<StringBuilder> {
    @Override
    public Class<StringBuilder> type() {
      return StringBuilder.class;
    }

    @Override
    public String print(StringBuilder ir) {
      return ir.toString();
    }

    @Override
    public StringBuilder copy(StringBuilder ir) {
      return new StringBuilder(1 << 20).append(ir);
    }
  }

  /** Its last pass throws unless it gets the first one's output, untouched by an earlier run. */
  private static Lowering<StringBuilder, StringBuilder> pipeline() {
    Pass<StringBuilder> strict =
        Pass.of(
            STRICT,
            ir -> {
              if (!ir.append('c').toString().equals("abc")) {
                throw new IllegalStateException("stale input: " + ir);
              }
              return new StringBuilder(100_000);
            });
    return Sequential.of("all", Pass.of("grow", ir -> ir.append('b')), strict, strict);
  }

  private static PassBenchmark<StringBuilder> benchmark() {
    return PassBenchmark.of(PassBenchmarkTest::pipeline, () -> new StringBuilder().append('a'))
        .context(() -> PassContext.builder().disable(STRICT + "#1"))
        .quick(Duration.ofSeconds(1));
  }

  @Test
  void aForkGetsTheTrueInputFreshEachTimeAndTheCopyIsNotCounted() {
    List<String> progress = new ArrayList<>();
    BenchmarkResult result =
        benchmark()
            .context(() -> PassContext.builder().adapter(new Copier()).disable(STRICT + "#1"))
            .onlyPasses(STRICT)
            .progress(progress::add)
            .run();
    assertThat(progress)
        .singleElement()
        .asString()
        .matches("measuring 001_strict .* \\(1 of 1\\), about \\d+ s left");
    assertThat(result.steps())
        .singleElement()
        .satisfies(
            step -> {
              assertThat(step.number()).isEqualTo(1);
              assertThat(step.name()).isEqualTo(STRICT);
              assertThat(step.occurrence()).isEqualTo(2);
              assertThat(step.allocatedBytes()).isBetween(100_000.0, 101_000.0);
            });
    assertThat(result.render()).contains(STRICT + "#2", "100.0%", "rough");
    result.save(directory.resolve("r.json"));
    assertThat(directory.resolve("r.json")).content().contains("\"jmhVersion\"", "\"forks\" : 3");
    BenchmarkResult saved = BenchmarkResult.read(directory.resolve("r.json"));
    assertThat(saved.render()).isEqualTo(result.render());
    assertThat(saved.compare(result, 0).ratios()).isEqualTo(Map.of(STRICT + "#2", 1.0));
  }

  @Test
  void whatCannotBeMeasuredIsRefusedBeforeAnyFork() {
    assertThatThrownBy(() -> benchmark().run())
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("can't give step 000_grow a fresh input")
        .hasMessageContaining("IrAdapter.Copying");
    assertThatThrownBy(() -> benchmark().onlyPasses("gorw").run())
        .hasMessageContaining("did you mean 'grow'?");
    Pass<String> captured = Pass.of("p", ir -> ir);
    assertThatThrownBy(() -> PassBenchmark.of(() -> captured, () -> "").run())
        .hasMessageContaining("make it inside the lambda");
    assertThatThrownBy(() -> benchmark().scale(StringBuilder::new, 4, 4))
        .hasMessageContaining("two different");
  }

  @Test
  void aStepThatAPassPushesIsPartOfThatPass() {
    Recipe<Pass<String>> pipeline =
        () ->
            Pass.of(
                "outer",
                ir -> {
                  PassContext.current()
                      .ask(PassInfo.of("pushed"), "f", null, () -> ir)
                      .run(() -> ir, () -> {});
                  return ir;
                });
    assertThat(new Workload<>(pipeline::make, () -> "", PassContext::builder).steps())
        .extracting(Step::name)
        .containsExactly("outer");
  }

  private static final Analysis<List<StringBuilder>, Integer> COUNT = Analysis.of(List::size);

  /** A pass that needs a fresh unit and a fact about the whole, and allocates this much. */
  private static Pass<StringBuilder> allocating(String name, int bytes, int marksBefore) {
    return Pass.withScope(
        PassInfo.of(name),
        (unit, scope) -> {
          if (unit.length() != 1 + marksBefore || scope.outer(COUNT) != 3) {
            throw new IllegalStateException("stale input: " + unit);
          }
          kept = new byte[bytes];
          return unit.append('.');
        });
  }

  static volatile Object kept;

  private static List<StringBuilder> units() {
    return Stream.of("a", "b", "c").map(StringBuilder::new).toList();
  }

  private static ForEach<List<StringBuilder>, StringBuilder> each(Pass<StringBuilder> pipeline) {
    return ForEach.<List<StringBuilder>, StringBuilder>of(
            "unit", units -> units, unit -> unit.substring(0, 1), pipeline)
        .using(COUNT);
  }

  @Test
  void aRowCoversAllItsUnitsAndRowsThatShareForksKeepTheirOwnFigures() {
    BenchmarkResult result =
        PassBenchmark.of(
                () ->
                    each(
                        Sequential.of(
                            "s",
                            allocating("p", 10_000, 0),
                            allocating("q", 70_000, 1),
                            allocating("p", 30_000, 2))),
                PassBenchmarkTest::units)
            .context(
                () ->
                    PassContext.builder().threads(2).adapter(new Copier()).disable("p#2@b", "q#2"))
            .quick(Duration.ofSeconds(1))
            .run();
    assertThat(result.steps())
        .extracting(StepCost::key, StepCost::units, step -> (int) step.allocatedBytes() / 10_000)
        .containsExactly(tuple("p#1", 3, 3), tuple("q#1", 3, 21), tuple("p#2", 2, 6));
  }

  @Test
  void aRowOfSomeUnitsNamesThem() {
    List<Step> steps =
        new Workload<>(
                () -> each(allocating("p", 1, 0)), PassBenchmarkTest::units, PassContext::builder)
            .steps();
    assertThat(Row.of(steps, step -> step.matches("p@b")))
        .extracting(Row::key)
        .containsExactly("p#1@b");
  }

  @Test
  void forksGetTheirOptionsAndARecordingIsOfOneStep() throws IOException {
    Recipe<Pass<String>> pipeline =
        () -> Pass.of("p", ir -> ir.repeat(Integer.getInteger("copies", 1)));
    PassBenchmark<String> benchmark =
        PassBenchmark.of(pipeline, () -> "a").quick(Duration.ofSeconds(1));
    assertThatThrownBy(() -> benchmark.profilers("jrf").run())
        .hasMessageStartingWith("JMH has no profiler 'jrf'");
    assertThatThrownBy(() -> benchmark.jvmArguments("-XX:+Nonsense").run())
        .hasMessageContaining("Unrecognized VM option 'Nonsense'");
    BenchmarkResult result =
        benchmark
            .jvmArguments("-Dcopies=5000", "-Dpassword=hunter2", "-Xmx200m")
            .profilers("jfr:dir=" + directory)
            .run();
    assertThat(result.steps().get(0).allocatedBytes()).isBetween(5000.0, 5200.0);
    try (Stream<Path> files = Files.walk(directory)) {
      Path recording =
          files.filter(file -> file.toString().endsWith(".jfr")).findFirst().orElseThrow();
      assertThat(RecordingFile.readAllEvents(recording))
          .noneMatch(event -> event.toString().contains("hunter2"))
          .map(event -> event.getEventType().getName())
          // The pass spends its time in allocation, where the JVM may take no sample of the stack.
          .containsAnyOf("jdk.ExecutionSample", "jdk.ObjectAllocationSample")
          .doesNotContain("jdk.InitialEnvironmentVariable");
      assertThat(result.profiles().get("p#1")).contains(recording.toString());
    }
    result.save(directory.resolve("saved.json"));
    assertThat(directory.resolve("saved.json"))
        .content()
        .contains("-Xmx200m")
        .doesNotContain("hunter2");
  }

  @Test
  void aWarningIsGivenOnce() {
    List<String> warnings = new ArrayList<>();
    Workload<String> workload =
        new Workload<>(
            () -> Pass.<String>of("p", ir -> ir),
            () -> "",
            () -> PassContext.builder().disable("absent").warnings(warnings::add));
    workload.checkCopyable(Row.of(workload.steps(), step -> true));
    assertThat(warnings).singleElement().asString().contains("'absent'");
  }

  @Test
  void aClassThatAForkWouldLackIsNamed() {
    Class<?> inMemory = Jvm.load("Script", "public class Script {}");
    assertThatThrownBy(
            () ->
                PassBenchmark.of(() -> Pass.<String>of("p", ir -> ir), () -> inMemory.getName())
                    .run())
        .hasMessageStartingWith("a forked JVM would not find Script: compile it");
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 15, 60})
  void aQuickRunSpendsItsHalfMinute(int rows) {
    Schedule.Plan plan = Schedule.forCosts(Duration.ofSeconds(30), rows).plan(rows);
    assertThat(plan.millis(rows)).isBetween(28_000L, 30_000L);
  }

  @Test
  void theExponentOfASquareIsTwoAndOnePointHasNone() {
    GrowthCurves curves = new GrowthCurves();
    IntStream.of(2, 8, 64).forEach(n -> curves.add("square", n, 5.0 * n * n));
    curves.add("once", 64, 7);
    assertThat(curves.exponents()).containsOnlyKeys("square");
    assertThat(curves.exponents().get("square")).isBetween(1.999, 2.001);
  }

  @ParameterizedTest
  @CsvSource({"score, 0", "score, -5", "scoreError, '\"NaN\"'", "scoreError, '\"1,5\"'"})
  void aBaselineAgainstWhichNothingCouldBeSlowerIsRefused(String field, String value) {
    String saved = TextFiles.read(Checkout.path("src/test/resources/formats/1/bench.json"));
    String spoilt = saved.replaceFirst("\"" + field + "\" : [^,]*", "\"" + field + "\" : " + value);
    assertThatThrownBy(() -> JmhJson.read(spoilt, "f"))
        .hasMessage(
            "f: cse#1 has the bad value "
                + value.replace("\"", "")
                + " at /primaryMetric/"
                + field);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[{\"a\": 1|f:1:9: this is not valid JSON",
        "[{\"a\": 1}]|f: is not the saved result",
        "[1, 2]|f: is not the saved result",
        "{}|f: is not the saved result"
      })
  void aBadBaselineIsExplained(String text, String message) {
    assertThatThrownBy(() -> JmhJson.read(text, "f")).hasMessageStartingWith(message);
  }
}
