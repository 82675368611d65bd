package dev.flipbook.instruments.bisect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.flipbook.instruments.bisect.trial.Outcome;
import dev.flipbook.instruments.bisect.trial.Verdict;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.StepHandle;
import dev.flipbook.testing.Installed;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bisection of real pipelines in this JVM, and what is particular to commands. */
class BisectTest {
  private static final Pass<String> NOTHING = Pass.of("nothing", ir -> ir);

  /** Writes each word in capitals. That is right for all of them but "trap". */
  private static final Pass<String> SHOUT =
      Pass.withScope(
          PassInfo.of("shout"),
          (ir, scope) ->
              String.join("\n", scope.map(ir.lines().toList(), line -> shout(line, scope))) + "\n");

  private static final String TEXT = "a b\nc trap d trap\ne\n";

  @TempDir Path directory;

  private static String shout(String line, Scope scope) {
    return Stream.of(line.split(" ", -1))
        .map(
            word ->
                scope.shouldRewrite("capitals", () -> word) ? word.toUpperCase(Locale.ROOT) : word)
        .collect(Collectors.joining(" "));
  }

  private static String compile(Pass<String> pipeline, PassContext.Builder builder) {
    try (PassContext context = builder.enter()) {
      return pipeline.apply(TEXT);
    }
  }

  private static Culprit bisect(Pass<String> pipeline, int threads) {
    return Bisect.of(
            () -> !compile(pipeline, PassContext.builder().threads(threads)).contains("TRAP"))
        .run();
  }

  private static String under(Flags flags, Pass<String> pipeline) {
    return compile(
        pipeline, PassContext.builder().threads(2).flags(Flags.parse(flags.toString(), "test")));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theRewriteIsNamedAndTheFlagsLeadToEitherSideOfIt(int threads) {
    Pass<String> pipeline = Sequential.of("all", NOTHING, SHOUT, NOTHING);
    Culprit culprit = bisect(pipeline, threads);
    assertThat(culprit.render())
        .isEqualTo(
            """
            first bad step: 001_shout
            first bad rewrite: capitals#2: trap
            --- before capitals#2
            +++ after capitals#2
            @@ -1,3 +1,3 @@
             A B
            -C trap d trap
            +C TRAP d trap
             e
            """);
    assertThat(culprit.firstBad()).hasToString("limit=2,limit-rewrites=1:1:2");
    assertThat(under(culprit.lastGood(), pipeline)).isEqualTo("A B\nC trap d trap\ne\n");
    assertThat(under(culprit.firstBad(), pipeline)).isEqualTo("A B\nC TRAP d trap\ne\n");
  }

  /** Each unit of each run is spoilt, and the test fails only if all of them are. */
  private static boolean someIsUnspoilt(PassContext.Builder outer) {
    try (PassContext all = outer.enter()) {
      boolean good = false;
      for (String run : List.of("first", "second")) {
        try (PassContext context = PassContext.builder().name(run).enter()) {
          for (String unit : List.of("f", "g")) {
            StepHandle step = context.ask(PassInfo.of("spoil"), unit, null, () -> unit);
            if (step.isAllowed()) {
              step.run(() -> unit, () -> {});
            } else {
              good = true;
            }
          }
        }
      }
      return good;
    }
  }

  @Test
  void unitsAndRunsNarrowTheSearchAndAllElseStaysOn() {
    Culprit whole = Bisect.of(() -> someIsUnspoilt(PassContext.builder())).run();
    assertThat(whole.step()).endsWith("spoil on g");
    assertThat(whole.runName()).contains("second");

    Culprit narrow =
        Bisect.of(() -> someIsUnspoilt(PassContext.builder()))
            .onlyRuns("first")
            .onlyUnits("f")
            .run();
    assertThat(narrow.step()).endsWith("spoil on f");
    assertThat(narrow.optionalSteps()).isEqualTo(1);
    assertThat(someIsUnspoilt(PassContext.builder().watchInnerContexts().flags(narrow.lastGood())))
        .isTrue();
    assertThat(someIsUnspoilt(PassContext.builder().watchInnerContexts().flags(narrow.firstBad())))
        .isFalse();

    assertThatThrownBy(Bisect.of(() -> someIsUnspoilt(PassContext.builder())).onlyUnits("h")::run)
        .hasMessageContaining("--unit and --run");
  }

  @Test
  void noInnocentPassIsBlamedIfThreadsRaceForTheSameKeys() {
    Pass<String> pipeline = Sequential.of("p", NOTHING, Pass.of("spoil", ir -> ir + "!"));
    Random random = new Random(1);
    Bisect bisect =
        Bisect.of(
            () -> {
              List<String> sources = new ArrayList<>(List.of("a", "b", "c"));
              Collections.shuffle(sources, random);
              try (PassContext context = PassContext.builder().enter()) {
                Executor threads = context.wrap(task -> new Thread(task).start());
                return !sources.stream()
                    .map(
                        source ->
                            CompletableFuture.supplyAsync(() -> pipeline.apply(source), threads)
                                .join())
                    .toList()
                    .contains("b!");
              }
            });
    int refusals = 0;
    for (int search = 0; search < 8; search++) {
      try {
        assertThat(bisect.run().pass()).isEqualTo("spoil");
      } catch (FlipbookException e) {
        assertThat(e).hasMessageContaining("several threads run the same passes");
        refusals++;
      }
    }
    assertThat(refusals).isPositive();
  }

  @Test
  void unitsOnThreadsGetASavedPlan() throws IOException {
    CyclicBarrier together = new CyclicBarrier(2);
    Pass<String> meet = Pass.of(PassInfo.of("meet").asMandatory(), line -> await(together, line));
    Pass<String> each =
        ForEach.<String, String>of(
            "line",
            ir -> ir.lines().limit(2).toList(),
            line -> line.substring(0, 1),
            Sequential.of("each", meet, Pass.withScope(PassInfo.of("shout"), BisectTest::shout)),
            (ir, lines) -> String.join("\n", lines));
    Culprit culprit = bisect(each, 2);
    assertThat(culprit.step()).endsWith("_shout on c");
    assertThat(under(culprit.lastGood(), each)).endsWith("\nC trap d trap");
    assertThat(under(culprit.firstBad(), each)).endsWith("\nC TRAP d trap");
    Path plan = Path.of(culprit.firstBad().values("bisect-plan").get(0));
    String text = Files.readString(plan);
    Files.writeString(plan, "\uFEFF" + text.replace("\n", "\r\n\r\n").stripTrailing());
    assertThat(under(Flags.NONE.with("bisect-plan", plan.toString()), each))
        .as("as an editor may save it")
        .endsWith("\nC TRAP d trap");
    Files.writeString(plan, text.replaceFirst("others", "rest"));
    assertThatThrownBy(() -> under(Flags.NONE.with("bisect-plan", plan.toString()), each))
        .hasMessage(plan + ":2: is not a line that bisect wrote");
    Files.writeString(plan, "other");
    assertThatThrownBy(() -> under(Flags.NONE.with("bisect-plan", plan.toString()), each))
        .hasMessage(plan + ": is not a plan that bisect wrote");
    for (Path file : List.of(plan, plan.resolveSibling("last-good"), plan.getParent())) {
      Files.delete(file);
    }
  }

  private static String await(CyclicBarrier barrier, String ir) {
    try {
      barrier.await(1, TimeUnit.MINUTES);
      return ir;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  @Test
  void rewritesThatDependOnALaterUnitAreStillFound() {
    // The last line is done first, and what becomes of it is a word of the first line.
    Pass<String> twice =
        Pass.withScope(
            PassInfo.of("twice"),
            (ir, scope) -> {
              String late =
                  scope
                      .map(List.of("", "x"), word -> word.isEmpty() ? "" : shout(word, scope))
                      .get(1);
              return scope.map(List.of(late + " trap"), line -> shout(line, scope)).get(0);
            });
    assertThat(bisect(twice, 2).rewrite()).contains("capitals#2: trap");
  }

  @Test
  void noRewriteIsNamedIfTheStepIsBadWithoutThem() {
    Pass<String> pass =
        Pass.withScope(PassInfo.of("p"), (ir, scope) -> shout("a b", scope) + "TRAP");
    Culprit culprit = bisect(pass, 1);
    assertThat(culprit.rewrite()).isEmpty();
    assertThat(culprit.render()).contains("bad with all of its rewrites refused", "+A BTRAP");
  }

  @Test
  void noRewriteIsNamedIfTheyDifferBetweenRuns() {
    List<String> words = new ArrayList<>(List.of("a", "b", "c", "d", "trap"));
    Pass<String> pass =
        Pass.withScope(
            PassInfo.of("p"),
            (ir, scope) -> {
              Collections.rotate(words, 1);
              return shout(String.join(" ", words), scope);
            });
    assertThat(bisect(pass, 1).render())
        .contains("differ between runs")
        .doesNotContain("first bad rewrite");
  }

  @Test
  void aRewriteThatThrowsIsNamed() {
    Pass<String> pass =
        Pass.withScope(
            PassInfo.of("p"),
            (ir, scope) ->
                scope
                    .map(
                        ir.lines().toList(),
                        line -> shout(line, scope).contains("TRAP") ? line.substring(99) : line)
                    .toString());
    assertThat(bisect(pass, 2).render())
        .startsWith(
            "first bad step: 000_p\nfirst bad rewrite: capitals#2: trap\nIt failed: java.lang.StringIndex");
  }

  @Test
  void aStepWithNoDiffIsDescribedInWords() {
    AtomicBoolean ran = new AtomicBoolean();
    for (Object ir : List.of("text", (Runnable) () -> {})) {
      Pass<Object> pass =
          Pass.of(
              "p",
              same -> {
                ran.set(true);
                return same;
              });
      Culprit culprit =
          Bisect.of(
                  () -> {
                    ran.set(false);
                    pass.apply(ir);
                    return !ran.get();
                  })
              .run();
      assertThat(culprit.effect())
          .contains(ir.equals("text") ? "changed no line" : "can't be shown");
    }
  }

  @Test
  void namedRunsAreKnownByNameInAnyOrder() {
    List<String> names = new ArrayList<>(List.of("a", "b", "c"));
    Culprit culprit =
        Bisect.of(
                () -> {
                  Collections.rotate(names, 1);
                  Map<String, String> results = new HashMap<>();
                  names.forEach(
                      name ->
                          results.put(
                              name,
                              compile(
                                  Sequential.of("all", NOTHING, SHOUT),
                                  PassContext.builder().name(name))));
                  return !results.get("b").contains("TRAP");
                })
            .run();
    assertThat(culprit.render())
        .startsWith(
            "first bad step: 001_shout\nfirst bad rewrite: capitals#2: trap\nin the run: b\n");
  }

  @Test
  void aRunInATestIsKnownByTheTestsClass() {
    assertThat(assertDoesNotThrow(RunIdentity::testClass)).contains(BisectTest.class.getName());
    assertThat(
            CompletableFuture.supplyAsync(RunIdentity::testClass, task -> new Thread(task).start())
                .join())
        .isEmpty();
  }

  @Test
  void bothHalvesOfATrapAreNamed() {
    Pass<String> pipeline =
        Sequential.of(
            "all",
            Pass.of("set", ir -> ir + "set\n"),
            Pass.of("other", ir -> ir + "other\n"),
            Pass.of("spring", ir -> ir.replace("set", "sprung")));
    assertThat(Bisect.of(() -> !pipeline.apply("").contains("sprung")).minimal().run().render())
        .endsWith("smallest bad set:\n  000_set\n  002_spring\n");
  }

  @Test
  void eachRunIsReported() {
    List<String> progress = new ArrayList<>();
    Pass<String> pipeline = Sequential.of("all", NOTHING, Pass.of("add", ir -> ir + "x"));
    Culprit culprit = Bisect.of(() -> pipeline.apply("").isEmpty()).progress(progress::add).run();
    assertThat(progress)
        .hasSize(culprit.runs())
        .startsWith(
            "run 1, all passes on: bad",
            "run 2, unwatched: bad",
            "run 3, every optional pass off: good",
            "run 4, up to 000_nothing (1 of 2): good",
            "run 5, up to 000_nothing (1 of 2), again: good")
        .endsWith(
            "run 16, the last good run, by its flags: good",
            "run 17, the first bad run, by its flags: bad");
    assertThat(List.of(culprit.lastGood().toString(), culprit.firstBad().toString()))
        .containsExactly("limit=1", "limit=2");
  }

  private Command command(
      String script, Duration timeout, InputStream input, ExpectedOutput expected) {
    return new Command(
        List.of(Installed.program("sh").toString(), "-c", script),
        Map.of(),
        Map.of(),
        timeout,
        new SharedInput(input, directory.resolve("input")),
        expected);
  }

  private Outcome run(Command command) throws IOException {
    return command.run(Flags.NONE, Files.createTempDirectory(directory, "trial"));
  }

  @ParameterizedTest
  @CsvSource({
    "exit 0,60000,GOOD",
    "exit 1,60000,BAD",
    "exit 125,60000,UNKNOWN",
    "cat,60000,GOOD",
    "sleep 600; exit 0,50,BAD"
  })
  void theExitStatusIsTheVerdict(String script, long millis, Verdict verdict) throws IOException {
    assertThat(
            run(command(script, Duration.ofMillis(millis), InputStream.nullInputStream(), null))
                .verdict())
        .isEqualTo(verdict);
  }

  @Test
  void everyRunGetsTheWholeInput() throws IOException {
    Command count =
        command(
            "wc -c", Duration.ofMinutes(1), new ByteArrayInputStream(new byte[1_000_000]), null);
    assertThat(List.of(run(count).printed().strip(), run(count).printed().strip()))
        .containsOnly("1000000");
  }

  @Test
  void inputThatStaysOpenHoldsUpNoRun() throws IOException {
    try (PipedOutputStream open = new PipedOutputStream()) {
      Command first =
          command("read a; echo $a", Duration.ofMinutes(1), new PipedInputStream(open), null);
      open.write("one\n".getBytes(UTF_8));
      assertThat(List.of(run(first).printed(), run(first).printed())).containsOnly("one");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "echo é; echo b; echo noise >&2,GOOD",
    "echo é; echo c,BAD",
    "echo é; echo b; exit 1,BAD"
  })
  void outputIsComparedAsText(String script, Verdict verdict) throws IOException {
    Path saved = Files.writeString(directory.resolve("good"), "\uFEFFé\r\nb");
    Path file = Files.writeString(directory.resolve("script"), script);
    Command command =
        command(
            ". '" + file + "'",
            Duration.ofMinutes(1),
            InputStream.nullInputStream(),
            new ExpectedOutput(saved));
    assertThat(run(command).verdict()).isEqualTo(verdict);
  }

  @Test
  void aCommandThatFailsWithAllOffGivesNoOutputToCompareWith() {
    List<String> command =
        List.of(Installed.program("sh").toString(), "-c", "echo why >&2; exit 3");
    assertThatThrownBy(() -> Bisect.command(command).sameOutput().run())
        .isInstanceOf(FlipbookException.class)
        .hasMessageContainingAll("--good-output", "  why");
  }
}
