package dev.flipbook.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PassBenchmarkTest {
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

  /** Its second pass throws unless it gets the first one's output, untouched by an earlier run. */
  private static Lowering<StringBuilder, byte[]> pipeline() {
    return Pass.<StringBuilder>of("grow", ir -> ir.append('b'))
        .then(
            Lowering.between(
                "strict",
                ir -> {
                  if (!ir.append('c').toString().equals("abc")) {
                    throw new IllegalStateException("stale input: " + ir);
                  }
                  return new byte[100_000];
                }));
  }

  private static PassBenchmark<StringBuilder> benchmark() {
    return PassBenchmark.of(PassBenchmarkTest::pipeline, () -> new StringBuilder().append('a'))
        .quick();
  }

  @Test
  void aForkGetsTheTrueInputFreshEachTimeAndTheCopyIsNotCounted() {
    List<String> progress = new ArrayList<>();
    BenchmarkResult result =
        benchmark()
            .in(() -> PassContext.builder().adapter(new Copier()))
            .only("strict")
            .progress(progress::add)
            .run();
    assertThat(progress)
        .singleElement()
        .asString()
        .matches("measuring 001_strict \\(1 of 1\\), about \\d+ s left");
    assertThat(result.steps())
        .singleElement()
        .satisfies(
            step -> {
              assertThat(step.number()).isEqualTo(1);
              assertThat(step.bytes()).isBetween(100_000.0, 101_000.0);
            });
    assertThat(result.render()).contains("strict#1", "100.0%", "rough");
    result.save(directory.resolve("r.json"));
    assertThat(directory.resolve("r.json")).content().contains("\"jmhVersion\"", "\"forks\" : 1");
    assertThat(BenchmarkResult.read(directory.resolve("r.json")).compareTo(result, 0).ratios())
        .isEqualTo(Map.of("strict#1", 1.0));
  }

  @Test
  void whatCannotBeMeasuredIsRefusedBeforeAnyFork() {
    assertThatThrownBy(() -> benchmark().run()).hasMessageContaining("IrAdapter.Copying");
    assertThatThrownBy(() -> benchmark().only("gorw").run())
        .hasMessageContaining("did you mean 'grow'?");
    Pass<String> captured = Pass.of("p", ir -> ir);
    assertThatThrownBy(() -> PassBenchmark.of(() -> captured, () -> "").run())
        .hasMessageContaining("make it inside the lambda");
    assertThatThrownBy(() -> benchmark().scale(StringBuilder::new, 4, 4))
        .hasMessageContaining("two different");
  }

  @ParameterizedTest
  @CsvSource({"150,10,true", "150,45,false", "108,1,false", "50,1,false"})
  void aSlowdownMustPassBothTheErrorAndTheThreshold(double nanos, double error, boolean slower) {
    Comparison comparison =
        new Comparison(
            List.of(new StepCost(0, "p#1", 100, 6, 0)),
            List.of(new StepCost(3, "p#1", nanos, error, 0), new StepCost(4, "q#1", 1, 0, 0)),
            0.1);
    assertThat(comparison.slowdowns()).isEqualTo(slower ? List.of("p#1") : List.of());
    assertThat(comparison.render().contains("SLOWER")).isEqualTo(slower);
  }

  @ParameterizedTest
  @ValueSource(longs = {400, 1700})
  void aQuickRunFitsItsStepsIntoHalfAMinute(long overhead) {
    Schedule schedule = new Schedule(true, 15);
    long total = 0;
    for (int step = 0; step < 15; step++) {
      long millis = overhead + 2 * Schedule.ITERATIONS * schedule.iterationMillis();
      schedule.finished(millis);
      total += millis;
    }
    assertThat(total).isBetween(25_000L, 30_000L);
  }

  @Test
  void theExponentOfASquareIsTwo() {
    assertThat(
            PassBenchmark.slope(
                IntStream.of(2, 8, 64)
                    .mapToObj(n -> new double[] {Math.log(n), Math.log(5.0 * n * n)})
                    .toList()))
        .isBetween(1.999, 2.001);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[{\"a\": 1|f:1:9: this is not valid JSON",
        "[{\"a\": 1}]|f: is not the saved result",
        "{}|f: is not the saved result"
      })
  void aBadBaselineIsExplained(String text, String message) {
    assertThatThrownBy(() -> JmhJson.read(text, "f")).hasMessageStartingWith(message);
  }
}
