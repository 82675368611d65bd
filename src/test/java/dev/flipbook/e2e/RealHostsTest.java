package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import dev.flipbook.text.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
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

  private static String classPath(String host) {
    String hosts = System.getenv("FLIPBOOK_HOSTS");
    Installed.require(
        hosts != null, "FLIPBOOK_HOSTS does not name what hosts/fetch has downloaded");
    return TextFiles.read(Path.of(hosts, host)).strip();
  }

  /** Returns the command that runs a program of the tests with a compiler, and no Flipbook. */
  private List<String> program(String host, String main, String... arguments) {
    String source = Checkout.path("src/test/resources/" + main + ".java").toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-nowarn",
                    "-cp",
                    classPath(host),
                    "-d",
                    directory.toString(),
                    source))
        .isZero();
    List<String> command =
        Shell.java(
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "-cp",
            directory + File.pathSeparator + classPath(host),
            main);
    command.addAll(List.of(arguments));
    return command;
  }

  private Shell shell() {
    return Shell.in(directory).with("SPARK_LOCAL_IP", "127.0.0.1");
  }

  private Shell.Result flipbook(String flags, List<String> command) {
    return shell()
        .flipbook(
            Stream.concat(Stream.of((flags + " --").split(" ", -1)), command.stream())
                .toArray(String[]::new));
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
    assumeTrue(
        rule.startsWith("Infer") || System.getenv("FLIPBOOK_SLOWEST_TESTS") != null,
        "it takes minutes; set FLIPBOOK_SLOWEST_TESTS");
    List<String> sql = program("spark-3", "Sql", rule.startsWith("Infer") ? WINDOW : JSON);
    Files.writeString(directory.resolve("right"), rows.replace(' ', '\n') + "\n");
    Shell.Result result = flipbook("bisect --attach spark --good-output right", sql);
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
        flipbook(
            "watch --attach spark --dump out --dump-changed", program(host, "Sql", JOIN, JOIN));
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
            shell()
                .flipbook("compare", "--ignore-renames", "out/" + runs.get(0), "out/" + runs.get(1))
                .out())
        .contains("no difference");
  }

  @Test
  void theFlightRecorderKeepsTheQueryThatFailed() {
    Shell.Result result =
        flipbook(
            "watch --attach spark --dump out --dump-if-failed",
            program("spark-3", "Sql", "select 1", "select nothing"));
    assertThat(result.out()).isEqualTo("[1]\n");
    List<String> runs = Programs.names(directory.resolve("out"));
    assertThat(runs).singleElement().asString().startsWith("q2_select_nothing");
    assertThat(Run.open(directory.resolve("out/" + runs.get(0))).hasFailed()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"kotlin", "kotlin-old"})
  void kotlinsLoweringsAreStepsByFileAndItsOutputIsTheSame(String host) throws IOException {
    String classPath = classPath(host);
    Files.writeString(
        directory.resolve("Sum.kt"),
        "fun sum(n: Int): Int { var s = 0; for (i in 0..n) s += i; return s }\n");
    Function<String, List<String>> kotlinc =
        out ->
            Shell.java(
                "-cp",
                classPath,
                "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
                "-no-stdlib",
                "-no-reflect",
                "-cp",
                classPath,
                "-d",
                out,
                "Sum.kt");
    shell().run(kotlinc.apply("plain"));
    Shell.Result result =
        flipbook("watch --attach kotlin --dump out --dump-changed", kotlinc.apply("watched"));
    assertThat(result.err()).doesNotContain("warning: ");
    assertThat(directory.resolve("watched/SumKt.class"))
        .hasSameBinaryContentAs(directory.resolve("plain/SumKt.class"));
    assertThat(shell().flipbook("find", "out", "inductionVariable").out())
        .containsPattern("^\\d+_ForLoopsLowering on Sum.kt: ");
  }

  @Test
  void calciteIsWatchedUnderItsDriverOrLeftAloneIfTooOld() {
    Shell.Result result =
        flipbook("watch --attach calcite --time --dump out", program("calcite", "Jdbc"));
    assertThat(result.out()).as(result.err()).isEqualTo("2 2\n");
    assertThat(result.err()).contains("\nvolcano: ", "\tEnumerableAggregateRule: ");
    assertThat(Programs.names(directory.resolve("out")))
        .anyMatch(name -> name.endsWith("_volcano.plan"));
    Shell.Result old = flipbook("watch --attach calcite --time", program("calcite-old", "Jdbc"));
    assertThat(old.out()).isEqualTo("2 2\n");
    assertThat(old.err()).contains("Flipbook needs 1.35 or later");
  }
}
