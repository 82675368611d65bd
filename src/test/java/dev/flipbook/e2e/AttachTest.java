package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The agent on a compiler that it has never heard of, and on javac. */
class AttachTest {
  static final String AGENT =
      "-javaagent:" + Checkout.path("hosts/agent/target/flipbook-agent.jar");
  private static final String PHASES = "com.acme.Acme$Phase#run";
  private static final String UNWATCHED = "apap!!apap!!\ntrue abc\nchecked\nfalse\nfalse\n";

  @TempDir static Path classes;
  @TempDir Path directory;

  @BeforeAll
  static void compile() {
    Programs.compile(classes, Checkout.path("src/test/resources/Acme.java"));
    Programs.compile(
        classes,
        Checkout.path("src/test/resources/Mixed.java"),
        Checkout.path("src/test/resources/Queries.java"));
  }

  private Shell.Result mixed(String flags) {
    return Shell.in(directory)
        .with("FLIPBOOK", flags)
        .run(Shell.java(AGENT, "-cp", classes.toString(), "com.acme.Mixed"));
  }

  private Shell.Result acme(String flags) {
    return Shell.in(directory)
        .with("FLIPBOOK", flags)
        .run(Shell.java(AGENT, "-cp", classes.toString(), "com.acme.Acme"));
  }

  private Shell.Result flipbook(String... arguments) {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add("--");
    command.addAll(Shell.java("-cp", classes.toString(), "com.acme.Acme"));
    return Shell.in(directory).flipbook(command.toArray(new String[0]));
  }

  @Test
  void eachCallIsOneStepHoweverThePassIsWrittenOrCalled() {
    Shell.Result result = flipbook("watch", "--attach", PHASES, "--dump", "out");
    assertThat(result.out()).as(result.err()).isEqualTo(UNWATCHED);
    assertThat(result.err()).doesNotContainIgnoringCase("warning");
    assertThat(Programs.names(directory.resolve("out")))
        .containsExactly(
            "000_Trim.txt",
            "001_Acme.lambda.txt",
            "002_Broken.txt",
            "003_TrimAndShout.txt",
            "004_TrimAndShout.txt",
            "005_Acme.lambda.txt");
    assertThat(directory.resolve("out/002_Broken.txt")).hasContent("apap");
  }

  @Test
  void bisectSkipsPassesThatReturnTheirInputsType() {
    LongTests.require();
    Shell.Result result =
        Shell.in(directory)
            .flipbook(
                "bisect",
                "--attach",
                PHASES,
                "--",
                "sh",
                "-c",
                "! '"
                    + String.join("' '", Shell.java("-cp", classes.toString(), "com.acme.Acme"))
                    + "' | grep -q ap");
    assertThat(result.out())
        .as(result.err())
        .startsWith("first bad step: 002_Broken\n")
        .endsWith("-abab\n+apap\n");
  }

  @Test
  void aLambdaThatChangesTheTypeIsNeverSkipped() {
    assertThat(mixed("attach=com.acme.Mixed$Stage#run,limit=0").out()).isEqualTo("[a, end]\n");
  }

  @Test
  void twoHooksShareACallAndABooleanIsNoIr() throws IOException {
    Files.writeString(
        directory.resolve("two"), "hook = com.acme.Mixed$Fold#go\nhook = com.acme.Mixed$Emit#go\n");
    assertThat(mixed("attach=two,dump=out")).isEqualTo(new Shell.Result(0, "[a, end]\n", ""));
    assertThat(directory.resolve("out/000_Fold.txt")).hasContent("[a]");
    assertThat(directory.resolve("out/001_Emit.txt")).hasContent("[a, end]");
  }

  @Test
  void passesThatWereAllSkippedWereStillWatched() {
    assertThat(flipbook("watch", "--attach", PHASES, "--limit", "0").err())
        .doesNotContain("nothing was watched");
  }

  @Test
  void aProfileSaysTheRest() throws IOException {
    Files.writeString(
        directory.resolve("my, acme.profile"),
        "\uFEFF"
            + """
            # Lints.
            hook = com.acme.Acme$Lint#check
            \tname = this.title
            unit = arg2.missing | arg2.file
            input = arg2
            output = ir
            print = com.acme.Acme#show(ir, " ")
            extension = src
            skipped = false
            """
                .replace("\n", "\r\n"));
    String attach = "attach='my, acme.profile',";
    assertThat(acme(attach + "dump=out")).isEqualTo(new Shell.Result(0, UNWATCHED, ""));
    assertThat(directory.resolve("out/000_sort.src")).hasContent("a b c");
    assertThat(directory.resolve("out/.flipbook/manifest.jsonl"))
        .content()
        .contains("\"unit\":\"a.src\"", "java.io.IOException: checked");
    assertThat(acme(attach + "disable=sort#1@a.src").out()).contains("false cab\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "nmae = this|p.profile:2:1: unknown key 'nmae'; did you mean 'name'?",
        "name = this.|p.profile:2:8: expected the name of a getter or a field at the end",
        "control-flow = ^(?<lable>.+):|p.profile:2:16: expected a group called label, jump,",
        "skip = (|p.profile:2:8: Unclosed group"
      })
  void aMistakeInAProfileIsAnErrorWithItsLine(String line, String error) throws IOException {
    Files.writeString(directory.resolve("p.profile"), "hook = a.B#c\n" + line + "\n");
    Shell.Result result = flipbook("watch", "--attach", "p.profile", "--time");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(error).doesNotContain("\tat ");
  }

  @Test
  void aHookThatDoesNotFitCostsAWarningAndNotTheCompile() throws IOException {
    Files.writeString(
        directory.resolve("p.profile"), "hook = " + PHASES + "\noutput = result.tree\n");
    Map<String, String> warnings =
        Map.of(
            "com.acme.Acme$Phase#go",
                "Acme$Phase#go does not fit this program: this version of the class has no such method",
            "com.acme.Acme$Phase#rnu", "no such method; did you mean 'run'?",
            "com.acme.Acme.Phaes#run", "did you mean 'com.acme.Acme$Phase'?",
            "p.profile", "p.profile:2: java.lang.String has no getter or field 'tree'",
            "spark", "nothing matched attach=spark: the program never loaded org.apache.spark");
    warnings.forEach(
        (what, warning) -> {
          Shell.Result result = acme("attach=" + what);
          assertThat(result.out()).isEqualTo(UNWATCHED);
          assertThat(result.err().lines())
              .singleElement()
              .asString()
              .startsWith("warning: ")
              .contains(warning);
        });
  }

  @Test
  void aProgramThatIsBuiltOnFlipbookIsNotCountedTwice() {
    String classPath =
        Programs.compile(directory, Checkout.path("src/test/resources/Requests.java"));
    Shell.Result result =
        Shell.in(directory)
            .with("FLIPBOOK", "attach=dev.flipbook.pipeline.Lowering#apply,dump=out")
            .run(Shell.java(AGENT, "-cp", classPath, "Requests", "-"));
    assertThat(result.err()).isEmpty();
    assertThat(Programs.names(directory)).doesNotContain("out.2");
    assertThat(Programs.names(directory.resolve("out")))
        .containsExactly("000_parse.txt", "001_optimize.txt");
  }

  @Test
  void javacIsWatchedAndEachFileIsLoweredInItsOwnStep() throws IOException {
    Files.writeString(
        directory.resolve("A.java"),
        "class A extends B { void f(int[] a) { for (int x : a) {} } }");
    Files.writeString(
        directory.resolve("B.java"), "class B { void g(int[] b) { for (int y : b) {} } }");
    Files.writeString(directory.resolve("javac"), "A launcher of this name is no profile.");
    String javac = Path.of(System.getProperty("java.home"), "bin", "javac").toString();
    Shell shell = Shell.in(directory);
    shell.run(javac, "-d", "plain", "A.java", "B.java");
    Shell.Result result =
        shell.flipbook(
            "watch",
            "--attach",
            "javac",
            "--dump",
            "out",
            "--",
            javac,
            "-d",
            "watched",
            "A.java",
            "B.java");
    assertThat(directory.resolve("watched/A.class"))
        .as(result.err())
        .hasSameBinaryContentAs(directory.resolve("plain/A.class"));
    assertThat(
            Files.readAllLines(directory.resolve("out/.flipbook/manifest.jsonl")).stream()
                .filter(line -> line.matches(".*\"(desugar|generate)\".*"))
                .sorted(
                    Comparator.comparingLong(
                        line -> Long.parseLong(line.replaceAll(".*\"step\":(\\d+).*", "$1"))))
                .map(line -> line.replaceAll(".*\"pass\":\"(\\w+)\",\"unit\":\"(\\w).*", "$1 $2")))
        .containsExactly("desugar A", "generate A", "desugar B", "generate B");
  }

  @Test
  void anOverloadThatPassesItsArgumentsOnIsOneStepAndARecursionIsAnother() {
    assertThat(mixed("attach=com.acme.Mixed$Shorten#run,dump=out").err()).isEmpty();
    assertThat(Programs.names(directory.resolve("out")))
        .containsExactly("000_Shorten.txt", "001_Shorten.txt");
  }

  @Test
  void aProfileHasOneExtensionWhereverItIsGiven() throws IOException {
    Files.writeString(
        directory.resolve("two.profile"),
        "hook = com.acme.Mixed$Task#go\nextension = words\nhook = com.acme.Mixed$Stage#run\n");
    assertThat(mixed("attach=two.profile,dump=out").err()).isEmpty();
    assertThat(Programs.names(directory.resolve("out")))
        .containsExactly("000_Mixed.lambda.words", "001_Fold.words", "002_Emit.words");
  }

  @Test
  void eachOfTwoProfilesKeepsItsOwnExtensionAndNames() throws IOException {
    Files.writeString(
        directory.resolve("a.profile"),
        "hook = com.acme.Mixed$Task#go\nextension = words\nrenamable = first\n");
    Files.writeString(
        directory.resolve("b.profile"), "hook = com.acme.Mixed$Shorten#run\nrenamable = second\n");
    Files.writeString(directory.resolve("c.profile"), "hook = com.acme.Mixed$Stage#run\n");
    assertThat(mixed("attach=a.profile,attach=b.profile,attach=c.profile,dump=out").err())
        .isEmpty();
    assertThat(Programs.names(directory.resolve("out")))
        .containsExactly(
            "000_Mixed.lambda.txt",
            "001_Fold.words",
            "002_Emit.words",
            "003_Shorten.txt",
            "004_Shorten.txt");
    assertThat(directory.resolve("out/.flipbook/manifest.jsonl"))
        .content()
        .contains("\"renamable\":[\"first\"]", "\"renamable\":[\"second\"]");
  }

  @Test
  void aTextThatCannotBeTheWholeIrIsPointedOutOnceAndOnlyIfItIsUsed() {
    assertThat(mixed("attach=com.acme.Mixed$Grow#process,dump=out").err().lines())
        .singleElement()
        .asString()
        .contains(
            "com.acme.Mixed$Tree prints as just 'ROOT'",
            "a profile that gives 'input' and 'print'");
    assertThat(Shell.in(directory).flipbook("log", "out").out())
        .contains("Grow")
        .doesNotContain("unchanged");
    assertThat(mixed("attach=com.acme.Mixed$Grow#process,time").err())
        .contains("Grow: ")
        .doesNotContain("warning");
  }

  @Test
  void theAgentReadsFlagsAsEveryoneDoes() {
    Shell.Result result = acme("attach='" + PHASES);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).startsWith("error: FLIPBOOK:1:8: this quote is never closed");
  }

  @Test
  void theAgentStartsWithoutSearchingForFlags() {
    assertThat(
            Shell.in(directory)
                .with("FLIPBOOK", "attach=spark,time,dump=out")
                .run(Shell.java("-verbose:class", AGENT, "-version"))
                .out())
        .contains("dev.flipbook.pipeline.Flags ")
        .doesNotContain("internal.Services", "PassContext", "dev.flipbook.instruments");
  }

  @Test
  void theHelpNamesEveryBuiltInHost() {
    for (String command : List.of("watch", "bisect")) {
      assertThat(Shell.in(directory).flipbook(command, "--help").out().replace('\n', ' '))
          .contains(
              "spark, kotlin, scala3, scala2, trino, closure, calcite, soot, javac", "Examples:");
    }
  }

  @Test
  void aWatchPassesOnTheNearestType() {
    LongTests.require();
    assertThat(flipbook("watch", "--attach", "com.acme.Phase#run", "--time").err())
        .contains("nothing was watched", "did you mean 'com.acme.Acme$Phase'?");
  }

  @Test
  void aProfileNamesRunsAndGroupsAndBringsItsPrinter() throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("Printer.java"),
            "public class Printer { static String show(Iterable<String> a, String b) { return String.join(b, a); } }");
    Programs.compile(directory.resolve("printer"), source);
    Files.writeString(
        directory.resolve("q.profile"),
        """
        jar = printer
        print = Printer#show(ir, com.acme.Queries#SEPARATOR)
        hook = com.acme.Queries$Planner#plan
        run = "q" + count + " " + arg1
        hook = com.acme.Queries$Planner#optimize
        group = method
        hook = com.acme.Queries$Rule#apply
        name = this.inner.name | this.name | "sort"
        hook = com.acme.Queries$Planner#emit*
        """);
    Shell.Result result =
        Shell.in(directory)
            .with("FLIPBOOK", "attach=q.profile,time,dump=out/{name}")
            .run(Shell.java(AGENT, "-cp", classes.toString(), "com.acme.Queries"));
    assertThat(result.out()).isEqualTo("[begin, a, b, end]\n[begin, c, d, end]\n");
    String tree = "optimize\n\tsort\nPlanner.emitHead\nPlanner.emitTail\n";
    assertThat(result.err().replaceAll(":.*", ""))
        .isEqualTo("run q1 b a\n" + tree + "run q2 d c\n" + tree + "in no step\n");
    assertThat(
            directory
                .resolve("out/" + Programs.names(directory.resolve("out")).get(1))
                .resolve("002_Planner.emitTail.txt"))
        .hasContent("begin+c+d+end");
  }
}
