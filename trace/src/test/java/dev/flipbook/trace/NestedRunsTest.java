package dev.flipbook.trace;

import static dev.flipbook.trace.TraceFiles.tracing;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Sequential;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Analyses, nested pipelines and named runs in a trace. */
class NestedRunsTest {
  private static final Analysis<String, Integer> LENGTH = Analysis.of("length", String::length);
  private static final Analysis<String, Boolean> LONG =
      Analysis.withScope("long", (text, scope) -> scope.analysis(LENGTH, text) > 3);

  @TempDir Path directory;

  @Test
  void anAnalysisHasLinesForItsMissesAndItsHits() throws IOException {
    Pass<String> ask =
        Pass.withScope(
            PassInfo.of("ask"),
            (text, scope) -> {
              scope.analysis(LONG, text);
              return text;
            });
    try (PassContext context = tracing(directory).enter()) {
      Sequential.of("all", ask, ask, ask).apply("abc");
    }
    TraceFiles files = new TraceFiles(directory);
    assertThat(
            files.csv("marker_api_stats").stream()
                .map(row -> row.get("Name") + " " + row.get("Calls")))
        .containsExactlyInAnyOrder(
            "ANALYSIS::long 1", "ANALYSIS::length 1", "ANALYSIS::long [cached] 2");
    assertThat(files.column("marker_api_trace", "Correlation_Id"))
        .containsExactly("0", "0", "1", "2");
    assertThat(files.perfetto().slice("ANALYSIS::long").depth()).isEqualTo(1);
    assertThat(files.perfetto().slice("ANALYSIS::length").depth()).isEqualTo(2);
  }

  @Test
  void eachUnitOfANestedPipelineIsOnTheThreadThatRanIt() throws IOException {
    CyclicBarrier both = new CyclicBarrier(2);
    Pass<String> meet =
        Pass.of(
            "meet",
            unit -> {
              try {
                both.await(20, TimeUnit.SECONDS);
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
              return unit;
            });
    try (PassContext context = tracing(directory).threads(2).enter()) {
      ForEach.of("word", (List<String> words) -> words, word -> word, meet)
          .apply(List.of("f", "g"));
    }
    List<JsonNode> steps = new TraceFiles(directory).json("X");
    assertThat(steps)
        .extracting(step -> step.at("/args/unit").asText())
        .containsExactlyInAnyOrder("f", "g");
    assertThat(steps).extracting(step -> step.get("tid")).doesNotHaveDuplicates();
  }

  @Test
  void stepsAndTasksBearTheNameOfTheirRun() throws IOException {
    try (PassContext context = tracing(directory).name("req-\"42\"").enter()) {
      Pass.of(
              "p",
              (String ir) -> {
                Domain.create("d").task("t").close();
                return ir;
              })
          .apply("");
    }
    TraceFiles files = new TraceFiles(directory);
    assertThat(files.json("X"))
        .extracting(event -> event.at("/args/run").asText())
        .containsExactly("req-\"42\"", "req-\"42\"");
    assertThat(files.column("run_trace", "Function")).containsExactly("req-\"42\"");
    assertThat(files.column("run_trace", "Start_Timestamp"))
        .isEqualTo(files.column("pass_trace", "Start_Timestamp"));
    assertThat(Files.readAllBytes(files.path("results.pftrace"))).asString().contains("req-\"42\"");
  }
}
