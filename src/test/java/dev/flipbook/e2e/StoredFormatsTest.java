package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.flipbook.benchmarks.BenchmarkResult;
import dev.flipbook.benchmarks.StepCost;
import dev.flipbook.dump.DumpIR;
import dev.flipbook.dump.read.FlowGraph;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.ir.Interpreter;
import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a release stored must open in every later one. The samples are never rewritten. */
class StoredFormatsTest {
  private static final Path FIRST = Checkout.path("src/test/resources/formats/1");

  /** The second release added members to version 1, and some new kinds of file. */
  private static final Path SECOND = Checkout.path("src/test/resources/formats/1-release-0.2");

  /** The third added records of what was written, and more that a manifest can say. */
  private static final Path THIRD = Checkout.path("src/test/resources/formats/1-release-0.3");

  @TempDir Path directory;

  @Test
  void irTextReadsAndPrintsBack() {
    String text = TextFiles.read(FIRST.resolve("module.ir"));
    IrModule module = IrModule.parse(text, "module.ir");
    assertThat(module).hasToString(text);
    assertThat(new Interpreter(module).call("Sample.sum", new int[] {5, 7})).hasToString("19");
  }

  @Test
  void aDumpDirectoryOpensWhole() {
    String log = Shell.in(FIRST).flipbook("log", "dump", "--json").out();
    assertThat(log).contains("const-fold", "disabled", "left the IR invalid");
    assertThat(Shell.in(FIRST).flipbook("diff", "dump", "ill-typed").out())
        .contains("+  %div: int = div %add, 2L");
  }

  @Test
  void aDumpOfANativeCompilerOpensWithItsUnitsAndItsSyntax() {
    try (Run run = Run.open(THIRD.resolve("dump-native"))) {
      assertThat(run.name()).contains("scale.mlir");
      assertThat(run.units()).containsExactly("twice", "scale");
      assertThat(
              run.change(run.select("canonicalize@scale").get(0))
                  .orElseThrow()
                  .unified("a", "b", false))
          .containsPattern("(?m)^-.*arith.muli");
    }
  }

  @Test
  void aReproducerOfAToolReplays() {
    Installed.program("mlir-opt-22");
    Shell.Result result = Shell.in(THIRD).flipbook("replay", "reproducer-tool");
    assertThat(result.status()).isOne();
    assertThat(result.out()).containsPattern("(?m)^-.*arith.muli");
  }

  @Test
  void aReproducerReplays() throws IOException {
    Shell.Result result =
        Shell.in(FIRST).flipbook("replay", "reproducer", "--plugin", Programs.plugin(directory));
    assertThat(result.err()).contains("ill-typed left the IR invalid");
  }

  @Test
  void benchmarkResultsServeAsABaseline() {
    BenchmarkResult result = BenchmarkResult.read(FIRST.resolve("bench.json"));
    assertThat(result.steps()).extracting(StepCost::key).containsExactly("cse#1", "dce#1");
    assertThat(result.steps())
        .allMatch(step -> step.nanos() > 0 && step.errorNanos() > 0 && step.allocatedBytes() > 0);
  }

  @Test
  void aDumpOfAUsersIrKeepsItsUnitsAndAllThatItsStepsRecorded() {
    try (Run run = Run.open(FIRST.resolve("dump-units"))) {
      RunStep shift = run.select("shift").get(0);
      assertThat(run.onlyUnits("twice"::equals).textAfter(shift))
          .contains("twice:\n  push 1\n  shl\n");
      assertThat(shift.parent()).hasValue(0);
      assertThat(shift.options()).isEqualTo(Map.of("by", "1"));
      assertThat(shift.statistics()).isEqualTo(Map.of("shifts", 1L));
      assertThat(shift.remarks())
          .map(Remark::toString)
          .containsExactly("twice: a shift is cheaper");
      assertThat(shift.selfNanos().orElseThrow())
          .isPositive()
          .isEqualTo(shift.totalNanos().orElseThrow());
      assertThat(run.select("crash").get(0).failure())
          .contains("java.lang.IllegalStateException: boom");
    }
  }

  @Test
  void aNamedRunKeepsItsUnitsGroupsAndRenamableNames() {
    try (Run run = Run.open(SECOND.resolve("dump-named"))) {
      assertThat(run.name()).contains("request 7");
      assertThat(run.steps())
          .extracting(
              RunStep::name,
              RunStep::unit,
              step -> run.changed(step).orElseThrow(),
              step -> run.ignoringRenames().changed(step).orElseThrow())
          .containsExactly(
              tuple("renumber", "twice", true, false),
              tuple("shift", "twice", true, true),
              tuple("renumber", "same", true, false),
              tuple("shift", "same", false, false));
      assertThat(run.steps().get(1).groups()).containsExactly("function", "tidy");
      assertThat(run.textAfter(run.steps().get(1)))
          .contains("twice:\n  %5 = shl x, 1 ; 1 use\n  ret %5\n");
    }
  }

  @Test
  void aRecordedRunAndAKilledOneSayWhatTheyLack() {
    try (Run recorded = Run.open(SECOND.resolve("dump-recorded"));
        Run killed = Run.open(SECOND.resolve("dump-killed"))) {
      assertThat(recorded.hasFailed()).isTrue();
      assertThat(recorded.steps()).extracting(RunStep::label).containsExactly("003_shift");
      assertThat(recorded.notices()).singleElement().asString().contains("the first 3 steps");
      assertThat(killed.steps()).extracting(RunStep::label).containsExactly("000_renumber");
      assertThat(killed.unfinishedSteps())
          .map(RunStep::toString)
          .containsExactly("001_hang on twice");
    }
  }

  /** The third release's plans are of two processes, and the one that is run here came second. */
  @ParameterizedTest
  @ValueSource(strings = {"1-release-0.2", "1-release-0.3"})
  void aReproducerOfANestedPassReplaysAndAPlanRepeatsItsRun(String folder) throws IOException {
    Path samples = FIRST.resolveSibling(folder);
    String wrong =
        Programs.mini(
            directory, source -> source.replace("(inst.op(), a, b)", "(inst.op(), b, a)"));
    assertThat(
            Shell.in(samples)
                .flipbook("replay", "reproducer-nested", "--plugin", directory.toString())
                .err())
        .contains("on area changed the program's behaviour", "area(-1)");
    // The area is 3 * 3 * (10 - 7), until the comparison that guards it is folded wrongly.
    Map.of("last-good", "27\n", "first-bad", "0\n")
        .forEach(
            (plan, area) ->
                assertThat(
                        Shell.in(samples)
                            .with("FLIPBOOK", "bisect-plan=plans/" + plan)
                            .run(
                                Shell.java(
                                    "-Dthreads=2",
                                    "-cp",
                                    wrong,
                                    "mini.Mini",
                                    directory.resolve("sums.mini").toString(),
                                    "area",
                                    "3")))
                    .isEqualTo(new Shell.Result(0, area, "")));
  }

  @Test
  void benchmarkResultsKeepTheirUnits() {
    BenchmarkResult result = BenchmarkResult.read(SECOND.resolve("bench.json"));
    assertThat(result.steps())
        .extracting(StepCost::key, StepCost::units)
        .containsExactly(tuple("cse#1", 3), tuple("dce#1", 3));
    assertThat(result.render()).contains("they come from a quick run");
  }

  @Test
  void aTestFileStillPasses() {
    assertThat(Shell.in(SECOND).flipbook("test", "test.ir").out())
        .isEqualTo("1 passed, 0 failed\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1-release-0.2", "1-release-0.3"})
  void aProfileStillFitsItsCompiler(String folder) throws IOException {
    Programs.compile(directory, Checkout.path("src/test/resources/Acme.java"));
    Files.copy(
        FIRST.resolveSibling(folder).resolve("lint.profile"), directory.resolve("lint.profile"));
    Shell.in(directory)
        .with("FLIPBOOK", "attach=lint.profile,dump=out")
        .run(Shell.java(AttachTest.AGENT, "-cp", ".", "com.acme.Acme"));
    assertThat(directory.resolve("out/000_sort.src")).hasContent("a b c");
  }

  @Test
  void aProfileStillDescribesLabelsAndJumps() throws IOException {
    Programs.compile(directory, Checkout.path("src/test/resources/Blocks.java"));
    Files.copy(THIRD.resolve("flow.profile"), directory.resolve("flow.profile"));
    Shell.in(directory)
        .with("FLIPBOOK", "attach=flow.profile,dump=out")
        .run(Shell.java(AttachTest.AGENT, "-cp", ".", "com.acme.Blocks"));
    try (Run run = Run.open(directory.resolve("out"))) {
      assertThat(run.steps())
          .extracting(RunStep::name)
          .containsExactly("Blocks.thread", "Renamer.rename", "String.strip", "Blocks.lambda");
      RunStep step = run.steps().get(0);
      FlowGraph graph = run.graphs(step).values().iterator().next();
      assertThat(graph.edges())
          .map(
              edge ->
                  graph.blocks().get(edge.from()).name()
                      + " "
                      + graph.blocks().get(edge.to()).name()
                      + " "
                      + edge.fate())
          .containsExactlyInAnyOrder(
              "top done added",
              "top body same",
              "body top same",
              "top hop removed",
              "hop done removed");
    }
  }

  @Test
  void aDumpKeepsEachAdaptersNamesAndWhatItCouldNotTell() {
    try (Run run = Run.open(THIRD.resolve("dump-adapters"))) {
      assertThat(run.steps())
          .extracting(RunStep::name, run::changed, run.ignoringRenames()::changed)
          .containsExactly(
              tuple("renumber", Optional.of(true), Optional.of(false)),
              tuple("change", Optional.of(true), Optional.of(true)),
              tuple("mutate", Optional.empty(), Optional.empty()),
              tuple("unprintable", Optional.empty(), Optional.empty()));
      assertThat(run.textAfter(run.steps().get(3))).isEmpty();
    }
  }

  @Test
  void aDumpKeepsItsAdaptersLabelsAndJumps() {
    try (Run run = Run.open(THIRD.resolve("dump-control-flow"))) {
      RunStep step = run.select("branches#2").get(0);
      assertThat(run.flowChanged(step)).contains(true);
      assertThat(run.graphs(step).values().iterator().next().edges())
          .anyMatch(edge -> edge.when().equals(Optional.of(false)));
    }
  }

  @Test
  void aDumpKeepsWhereItsLinesCameFrom() {
    // The multiplication that became a shift is on line 4 of Twice.java, beside the sample.
    assertThat(Shell.in(THIRD).flipbook("blame", "dump-locations", "--locations").out())
        .containsPattern("001_strength-reduce +Twice.java:4:12 .* shl ");
  }

  @Test
  void aRecordedRunOpensThoughTheHeapTookAnOutput() {
    try (Run run = Run.open(THIRD.resolve("dump-memory"))) {
      assertThat(run.steps())
          .map(step -> run.textAfter(step).orElse("none"))
          .containsExactly("a", "none");
      assertThat(run.hasFailed()).isTrue();
    }
  }

  @Test
  void aDumpKeepsUnitsWithSlashesApart() {
    try (Run run = Run.open(THIRD.resolve("dump-unit-names"))) {
      assertThat(run.steps()).map(RunStep::unit).containsExactly("net", "net/http");
      assertThat(run.onlyUnits("net"::equals).units()).containsExactly("net");
    }
  }

  @Test
  void theRecordOfADumpTellsItsFilesFromThoseThatWereEdited() throws IOException {
    Shell.in(directory).run("cp", "-R", THIRD.resolve("dump-unit-names").toString(), "out");
    Path out = directory.resolve("out");
    Files.writeString(out.resolve("001_shout.txt"), "mine");
    try (PassContext context =
        PassContext.builder()
            .warnings(unused -> {})
            .instruments(new DumpIR(out, /* refresh= */ true))
            .build()) {
      context.call(() -> Pass.<String>of("strip", String::strip).apply(" a "));
    }
    assertThat(Programs.names(out)).containsExactly("000_strip.txt", "001_shout.txt");
  }
}
