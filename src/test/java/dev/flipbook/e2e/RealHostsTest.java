package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent on Spark, Kotlin and Calcite as they ship. {@code hosts/fetch} downloads them. */
class RealHostsTest {
  private static final String WINDOW =
      "select id, nxt from (select id, lead(id) over (partition by id % 2 order by id) nxt, row_number() over (partition by id % 2 order by id) rn from range(6)) where rn = 1 order by id";
  private static final String JSON =
      "select from_json('[{\"price\":' || id || ',\"qty\":1}]', 'array<struct<price:int,qty:int>>').PRICE from range(1,3)";
  private static final String JOIN =
      "with big as (select id from range(9) where id between 2 and (select max(id) from range(7))) select count(*) from big a join big b on a.id = b.id";

  @TempDir Path directory;

  private Hosts hosts;

  @BeforeEach
  void findHosts() {
    hosts = new Hosts(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "InferWindowGroupLimit|[0,2] [1,3]|WindowGroupLimit",
        "OptimizeCsvJsonExprs|[WrappedArray(1)] [WrappedArray(2)]|from_json"
      })
  void bisectNamesTheRuleBehindAWrongResultOfSpark(String rule, String rows, String changed)
      throws IOException {
    if (!rule.startsWith("Infer")) {
      LongTests.requireSlowest();
    }
    List<String> sql = hosts.program("spark-3", "Sql", rule.startsWith("Infer") ? WINDOW : JSON);
    Files.writeString(directory.resolve("right"), rows.replace(' ', '\n') + "\n");
    Shell.Result result = hosts.flipbook("bisect --attach spark --good-output right", sql);
    assertThat(result.out())
        .as(result.err())
        .containsPattern("^first bad step: \\d+_" + rule + "\n")
        .containsPattern("\n\\+.*" + changed);
    assertThat(result.err().lines().filter(line -> line.startsWith("run ")))
        .hasSizeLessThanOrEqualTo(20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark-3", "spark-4"})
  void eachQueryOfSparkIsARunAndTwoRunsOfOneAreAlike(String host) {
    Shell.Result result =
        hosts.flipbook(
            "watch --attach spark --dump out --dump-changed",
            hosts.program(host, "Sql", JOIN, JOIN));
    assertThat(result.out()).as(result.err()).isEqualTo("[5]\n[5]\n");
    assertThat(result.err()).contains("job: ").doesNotContain("warning: ", " at Call.java");
    List<String> runs =
        Programs.names(directory.resolve("out")).stream()
            .filter(name -> name.startsWith("q"))
            .toList();
    assertThat(runs).hasSize(2).allMatch(name -> name.contains("_with_big_as"));
    assertThat(Run.open(directory.resolve("out/" + runs.get(0))).steps())
        .extracting(RunStep::name)
        .contains(
            "parse",
            "ResolveReferences",
            "ColumnPruning",
            "SparkPlanner",
            "EnsureRequirements",
            "CoalesceShufflePartitions");
    assertThat(
            hosts
                .shell()
                .flipbook("compare", "--ignore-renames", "out/" + runs.get(0), "out/" + runs.get(1))
                .out())
        .contains("no difference");
  }

  @Test
  void theFlightRecorderKeepsTheQueryThatFailed() {
    Shell.Result result =
        hosts.flipbook(
            "watch --attach spark --dump out --dump-if-failed",
            hosts.program("spark-3", "Sql", "select 1", "select nothing"));
    assertThat(result.out()).isEqualTo("[1]\n");
    List<String> runs = Programs.names(directory.resolve("out"));
    assertThat(runs).singleElement().asString().startsWith("q2_select_nothing");
    assertThat(Run.open(directory.resolve("out/" + runs.get(0))).hasFailed()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"kotlin", "kotlin-old"})
  void kotlinsLoweringsAreStepsByFileAndItsOutputIsTheSame(String host) throws IOException {
    hosts.shell().run(hosts.compile(host, "plain"));
    Shell.Result result =
        hosts.flipbook(
            "watch --attach kotlin --dump out --dump-changed", hosts.compile(host, "watched"));
    assertThat(result.err()).doesNotContain("warning: ");
    assertThat(directory.resolve("watched/SumKt.class"))
        .hasSameBinaryContentAs(directory.resolve("plain/SumKt.class"));
    assertThat(hosts.shell().flipbook("find", "out", "inductionVariable").out())
        .containsPattern("^\\d+_ForLoopsLowering on Sum.kt: ");
  }

  @Test
  void calciteIsWatchedUnderItsDriverOrLeftAloneIfTooOld() {
    Shell.Result result =
        hosts.flipbook(
            "watch --attach calcite --time --dump out", hosts.program("calcite", "Jdbc"));
    assertThat(result.out()).as(result.err()).isEqualTo("2 2\n");
    assertThat(result.err()).contains("\nvolcano: ", "\tEnumerableAggregateRule: ");
    assertThat(Programs.names(directory.resolve("out")))
        .anyMatch(name -> name.endsWith("_volcano.plan"));
    Shell.Result old =
        hosts.flipbook("watch --attach calcite --time", hosts.program("calcite-old", "Jdbc"));
    assertThat(old.out()).isEqualTo("2 2\n");
    assertThat(old.err()).contains("Flipbook needs 1.35 or later");
  }

  @ParameterizedTest
  @CsvSource({"scala2, patmat, Sum.scala", "scala3, patternMatcher, Sum.scala/Match"})
  void scalasPhasesAreStepsAndItsOutputIsTheSame(String host, String phase, String unit)
      throws IOException {
    hosts.shell().run(hosts.compile(host, "plain"));
    Shell.Result result =
        hosts.flipbook(
            "watch --attach " + host + " --time --dump out --dump-changed",
            hosts.compile(host, "watched"));
    assertThat(result.err()).contains("\nparser: ", "\ntyper: ").doesNotContain("warning: ");
    assertThat(Programs.names(directory.resolve("watched")))
        .isEqualTo(Programs.names(directory.resolve("plain")))
        .contains("Sum.class")
        .allSatisfy(
            name ->
                assertThat(directory.resolve("watched/" + name))
                    .hasSameBinaryContentAs(directory.resolve("plain/" + name)));
    try (Run run = Run.open(directory.resolve("out"))) {
      assertThat(run.steps())
          .anyMatch(
              step ->
                  step.name().equals(phase)
                      && step.unit().equals(unit)
                      && run.changed(step).orElse(false)
                      && run.textAfter(step).orElseThrow().matches("(?s).*match(End|Result).*"));
    }
  }

  @Test
  void closuresPassesAreStepsAndItsOutputIsTheSame() {
    List<String> compile = hosts.compile("closure", "unused");
    Shell.Result result =
        hosts.flipbook("watch --attach closure --time --dump out --dump-changed", compile);
    assertThat(result.out())
        .as(result.err())
        .isEqualTo("throw 42;\n")
        .isEqualTo(hosts.shell().run(compile).out());
    assertThat(result.err()).contains("\nparse: ", "\nloop: ").doesNotContain("warning: ");
    assertThat(hosts.shell().flipbook("find", "out", "throw 42").out())
        .containsPattern("^\\d+_(inline|peephole)");
  }

  @Test
  void eachQueryOfTrinoIsARunAndItsRowsAreTheSame() {
    List<String> queries = hosts.compile("trino", "unused");
    Shell.Result result = hosts.flipbook("watch --attach trino --dump out --dump-changed", queries);
    assertThat(result.out())
        .as(result.err())
        .endsWith("[VIETNAM]\n[AFRICA]\n")
        .isEqualTo(hosts.shell().run(queries).out());
    assertThat(result.err()).doesNotContain("warning: ");
    List<String> runs = Programs.names(directory.resolve("out"));
    assertThat(runs)
        .map(name -> name.substring(0, 13))
        .containsExactly("q1_SELECT_max", "q2_SELECT_nam");
    try (Run run = Run.open(directory.resolve("out/" + runs.get(1)))) {
      assertThat(run.steps())
          .filteredOn(step -> step.name().equals("MergeLimitOverProjectWithSort"))
          .anyMatch(step -> run.textAfter(step).orElseThrow().contains("TopN["));
    }
  }
}
