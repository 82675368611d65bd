package dev.flipbook.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.instruments.internal.Durations;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.internal.Table;
import dev.flipbook.pipeline.internal.TextFiles;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;

/** The cost of each step of a pipeline. It is kept, and saved, as JMH's own JSON. */
public final class BenchmarkResult {
  private final String json;
  private final List<StepCost> steps;
  private final boolean rough;

  BenchmarkResult(List<RunResult> results, boolean rough) {
    this(jmhJson(results), "JMH", rough);
  }

  private BenchmarkResult(String json, String origin, boolean rough) {
    this.json = json;
    this.steps = JmhJson.read(json, origin);
    this.rough = rough;
  }

  /**
   * Reads what {@link #save} wrote.
   *
   * @throws InputException if it is anything else
   */
  public static BenchmarkResult read(Path file) {
    return new BenchmarkResult(TextFiles.read(file), file.toString(), false);
  }

  /** Writes JMH's JSON, which tools that read JMH's results can open. */
  public void save(Path file) {
    TextFiles.write(file, json);
  }

  /** Returns the steps, in order. */
  public List<StepCost> steps() {
    return steps;
  }

  /** Returns a table of time, error, allocation and share. */
  public String render() {
    double total = steps.stream().mapToDouble(StepCost::nanos).sum();
    Table table = new Table("rlrrrr").row("step", "pass", "time", "error", "allocated", "share");
    for (StepCost step : steps) {
      table.row(
          step.number(),
          step.key(),
          Durations.format(step.nanos()),
          "± " + Durations.format(step.errorNanos()),
          bytes(step.bytes()),
          String.format(Locale.ROOT, "%.1f%%", 100 * step.nanos() / total));
    }
    table.row(
        "",
        "total",
        Durations.format(total),
        "",
        bytes(steps.stream().mapToDouble(StepCost::bytes).sum()),
        "100.0%");
    return table + (rough ? "These figures are rough: one short fork for each step.\n" : "");
  }

  /**
   * Compares each step with the step of the same key in an earlier result.
   *
   * @param threshold the slowdown that matters, such as 0.1 for a tenth
   */
  public Comparison compareTo(BenchmarkResult baseline, double threshold) {
    return new Comparison(baseline.steps, steps, threshold);
  }

  private static String bytes(double bytes) {
    return String.format(Locale.ROOT, "%,.0f B", bytes);
  }

  private static String jmhJson(List<RunResult> results) {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
        .writeOut(results);
    return json.toString(UTF_8);
  }
}
