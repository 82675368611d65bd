package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Shell;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Instruments from outside in a build of several processes, and in a server of several runs. */
class RunsTest {
  @TempDir static Path classes;
  private static String classPath;
  @TempDir Path directory;

  @BeforeAll
  static void compile() {
    classPath = Programs.compile(classes, Checkout.path("src/test/resources/Requests.java"));
  }

  private static String script(String... names) {
    return Stream.concat(Shell.java("-cp", classPath, "Requests").stream(), Stream.of(names))
        .collect(Collectors.joining("' '", "'", "'"));
  }

  private Shell.Result run(String flags, String script) {
    return Shell.in(directory).with("FLIPBOOK", flags).run("sh", "-c", script);
  }

  private List<String> names(String folder) {
    return Programs.names(directory.resolve(folder));
  }

  @Test
  void processesAtOnceEachGetADumpAReproducerAndAReport() throws IOException {
    String three = String.join(" & ", script("bad1"), script("bad2"), script("bad3"), "wait");
    Shell.Result result = run("dump=out,refresh,reproducer=repro,time,report=times", three);
    assertThat(result.out().lines())
        .hasSize(3)
        .allMatch(line -> line.startsWith("in step 001_optimize of the run bad"));
    assertThat(names("."))
        .containsExactly("out", "out.2", "out.3", "repro", "repro.2", "repro.3", "times");
    assertThat(result.err()).contains("out holds another run, so this one is dumped to out.3");
    assertThat(
            Stream.of("out", "out.2", "out.3")
                .map(out -> TextFiles.read(directory.resolve(out + "/000_parse.txt"))))
        .containsExactlyInAnyOrder("bad1 parsed", "bad2 parsed", "bad3 parsed");
    assertThat(Files.readAllLines(directory.resolve("times")))
        .filteredOn(line -> line.startsWith("compile: "))
        .hasSize(3);
  }

  @Test
  void aLaterCommandReplacesADumpButALaterProcessOfOneWatchDoesNot() {
    run("dump=out", script("a") + "; " + script("b"));
    assertThat(names(".")).containsExactly("out");
    String own =
        "'"
            + String.join(
                "' '",
                Shell.java(
                    "-jar", Programs.JAR, "run", Checkout.path("examples/Ranges.java").toString()))
            + "'";
    Shell.Result result =
        Shell.in(directory)
            .flipbook(
                "watch", "--dump", "out", "--refresh", "--", "sh", "-c", script("-") + "; " + own);
    assertThat(result.err()).endsWith("The command left:\n  dump  out\n  dump  out.2\n");
    assertThat(directory.resolve("out/000_parse.txt")).hasContent("- parsed");
    assertThat(names("out.2")).contains("000_inline.ir");
  }

  @Test
  void aWatchThatSawNothingSaysSo() {
    Shell shell = Shell.in(directory);
    assertThat(shell.flipbook("watch", "--time", "--", "true").err())
        .startsWith("warning: nothing was watched");
    assertThat(shell.flipbook("watch", "--limit", "9", "--", "sh", "-c", script("a")).err())
        .isEmpty();
  }

  @Test
  void namedRunsCountFromZeroAndTheirNamesStayText() {
    Shell.Result result =
        run("dump=out/{name},time,disable=optimize#1", script("a", "b", "../x", "..", "c/d"));
    assertThat(result.out().lines()).hasSize(5).allMatch(line -> line.endsWith(" parsed"));
    assertThat(names(".")).containsExactly("out");
    assertThat(names("out"))
        .map(name -> name.replaceAll("~[0-9a-f]{16}$", "~"))
        .containsExactly("___x~", "__~", "a", "b", "c_d~");
    assertThat(names("out")).allMatch(run -> names("out/" + run).equals(List.of("000_parse.txt")));
    assertThat(result.err()).contains("run ../x:\ncompile: ").doesNotContain("warning");
    assertThat(directory.resolve("out/" + names("out").get(0) + "/.flipbook/manifest.jsonl"))
        .content()
        .contains("\"name\":\"../x\"");
  }

  @Test
  void aKeyPicksRunsByName() {
    Shell.Result result = run("run=b.*,dump=out/{name},time,json,limit=1", script("a", "bb", "-"));
    assertThat(result.out().lines())
        .containsExactlyInAnyOrder("a parsed optimized", "bb parsed", "- parsed optimized");
    assertThat(names("out")).containsExactly("bb");
    assertThat(result.err().lines())
        .singleElement()
        .asString()
        .startsWith("{\"run\":\"bb\",\"time\":[");
    assertThat(run("run=z,time", script("a")).err())
        .isEqualTo("warning: nothing was watched: no named run matched z\n");
  }

  @Test
  void theFlightRecorderKeepsOnlyTheRunThatFailed() {
    Shell.Result result = run("dump=out/{name}-{pid},dump-if-failed", script("a", "bad", "-"));
    assertThat(names("out")).singleElement().asString().matches("bad-\\d+");
    assertThat(result.err()).startsWith("warning: the run bad failed; its dump is in out/bad-");
  }

  @Test
  void aDumpThatCannotBeWrittenCostsOneWarning() {
    Shell.Result result = run("dump=/dev/null/{name}", script("a", "b", "-"));
    assertThat(result.out().lines()).hasSize(3).allMatch(line -> line.endsWith("optimized"));
    assertThat(result.err().lines())
        .singleElement()
        .asString()
        .contains("can't write", "goes on without it");
  }

  @Test
  void aKilledRunNamesTheStepThatWasRunning() {
    assertThat(run("dump=out", script("halt")).status()).isEqualTo(9);
    assertThat(TextFiles.read(directory.resolve("out/.flipbook/unfinished")).strip())
        .isEqualTo("{\"step\":1,\"pass\":\"optimize\",\"unit\":\"\",\"occurrence\":1}");
  }
}
