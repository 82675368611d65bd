package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.dump.read.format.DumpHeader;
import dev.flipbook.dump.read.format.LogFormat;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a run may come: other compilers' logs, numbered files, zip files. */
public class FormatsTest extends Logs {
  private static final String SCRIPT =
      """
      # from tvm.script import ir as I

      @I.ir_module
      class Module:
          @R.function
          def main(x: R.Tensor((8,), dtype="float32")):
              lv = R.add(x, x)
              return lv
      """;

  /** A user's format, which the tests' resources list as a service. */
  public static final class Acme implements LogFormat {
    @Override
    public Optional<DumpHeader> header(String line) {
      return line.startsWith("== acme after ")
          ? Optional.of(DumpHeader.after(line.substring(14)))
          : Optional.empty();
    }

    @Override
    public Optional<String> unit(String line) {
      return line.strip().startsWith("proc ")
          ? Optional.of(line.strip().substring(5))
          : Optional.empty();
    }

    @Override
    public List<String> renamable() {
      return List.of("\\bt\\d+");
    }

    @Override
    public List<String> decoration() {
      return List.of(" @0x\\w+");
    }
  }

  @Test
  void aUsersFormatIsFoundAsAService() {
    String ir = "proc outer\n  t1 = 1 @0x10\n  proc inner\n    say t1, 't1'\nend\n";
    Run run =
        open(
            "== acme after a\n"
                + ir
                + "== acme after b\n"
                + ir.replace("t1 = 1 @0x10", "t7 = 1 @0x20")
                + "== acme after c\n"
                + ir.replace("'t1'", "'t2'"));
    assertThat(run.units()).containsExactly("outer", "outer/inner");
    assertThat(verdicts(run)).containsExactly("a ?", "b y", "c y");
    assertThat(verdicts(run.ignoringRenames())).containsExactly("a ?", "b n", "c y");
  }

  @Test
  void aHeaderPatternReadsAnyLog() {
    Path log =
        write(
            "log",
            "starting\n## cse on f\n%1 = a\n\n## cse on g\nb\n## dce on f\n%2 = a\n## dce on g\nb\n\n\n");
    Run run =
        keep(
            Run.builder(log)
                .header(Pattern.compile("^## (?<pass>\\w+)(?: on (?<unit>\\w+))?"))
                .open());
    assertThat(verdicts(run)).containsExactly("cse f ?", "cse g ?", "dce f y", "dce g n");
    assertThat(verdicts(run.ignoringRenames())).contains("dce f n");
    assertThatThrownBy(() -> Run.builder(log).header(Pattern.compile("## (\\w+)")))
        .hasMessageContaining("(?<pass>");
    assertThatThrownBy(() -> Run.builder(log).header(Pattern.compile("!(?<pass>.)")).open())
        .hasMessageContaining("no line is a header");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "After Running Pass: The meta data of the pass - pass name: P, opt_level: 0, required passes: []",
        "After Running Pass: ir.PassInfo(opt_level=0, name=\"P\", required=())",
        "Print IR after: P"
      })
  void readsTvmsPrintLogs(String header) {
    BiFunction<String, String, String> dump =
        (pass, text) -> header.replaceFirst("\\bP\\b", pass) + "\n" + text;
    Run run =
        open(
            dump.apply("One", SCRIPT + "\n\n")
                + dump.apply("Two", SCRIPT + "tuning done\n")
                + dump.apply("Three", SCRIPT.replace("lv", "lv1"))
                + dump.apply("Four", SCRIPT.replace("add", "multiply")));
    assertThat(verdicts(run)).containsExactly("One ?", "Two n", "Three y", "Four y");
    assertThat(verdicts(run.ignoringRenames()))
        .containsExactly("One ?", "Two n", "Three n", "Four y");
    assertThat(run.units()).containsExactly("main");
  }

  @Test
  void aSequentialOfTvmIsTheParentOfItsPasses() {
    String folded = SCRIPT.replace("add", "multiply");
    Run run =
        open(
            "Print IR before: seq\n"
                + SCRIPT
                + "Print IR before: Fold\n"
                + SCRIPT
                + "Print IR after: Fold\n"
                + folded
                + "Print IR after: seq\n"
                + folded);
    assertThat(verdicts(run)).containsExactly("seq y", "Fold y");
    assertThat(run.steps().get(1).parent()).hasValue(0);
    assertThat(findings(run, "multiply")).containsExactly("Fold");
  }

  private Path zip(Path directory, String prefix) throws IOException {
    Path zip = temporary.resolve("artifact" + prefix.length() + directory.getFileName() + ".zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip));
        Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(
            new ZipEntry(prefix + directory.relativize(file).toString().replace('\\', '/')));
        Files.copy(file, out);
      }
    }
    return zip;
  }

  @Test
  void aRunMayBeInAZipFile() throws IOException {
    write("numbered/9-parse.txt", "a\n");
    write("numbered/10-fold.txt", "b\n");
    write(
        "one/build.log",
        "Print IR after: parse\n"
            + SCRIPT
            + "Print IR after: fold\n"
            + SCRIPT.replace("add", "max"));
    try (PassContext context =
        PassContext.builder().instruments(new DumpIR(temporary.resolve("own"))).enter()) {
      Pass.<String>of("fold", ir -> "b\n").apply("a\n");
    }
    for (String name : List.of("numbered", "one", "own")) {
      for (String prefix : List.of("", "logs/run/")) {
        Run run = open(zip(temporary.resolve(name), prefix));
        assertThat(verdicts(run)).endsWith("fold y");
        assertThat(run.change(run.select("fold").get(0)).orElseThrow().added()).isEqualTo(1);
      }
    }
    Path cut =
        Files.write(
            temporary.resolve("cut.zip"),
            Arrays.copyOf(Files.readAllBytes(zip(temporary.resolve("own"), "")), 99));
    assertThatThrownBy(() -> open(cut))
        .hasMessageContaining("cut.zip: is a zip file that is damaged");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          *** IR Dump After Require<a::B, c> on f ***                        | Require<a::B, c> | false
          *** IR Dump After Work on loops (work) ***define void @f() {       | work             | false
          // *** IR Dump After CSE ***                                       | CSE              | false
          // -----// IR Dump After CanonicalizerPass: canon{a=1} //----- //  | canon            | false
          // -----// IR Dump After CSE Failed (cse) //----- //               | cse              | true
          """)
  void readsTheHeadersOfOtherVersions(String header, String pass, boolean failed)
      throws IOException {
    String start =
        header.startsWith("//")
            ? "func.func @f() {\n"
            : header.endsWith("{") ? "" : "define void @f() {\n";
    RunStep step = open(header + "\n" + start + "}\n").steps().get(0);
    assertThat(List.of(step.name(), step.unit())).containsExactly(pass, "f");
    assertThat(step.failure().isPresent()).isEqualTo(failed);
  }

  @Test
  void whatIsNoRunGetsTheListOfWhatIs() {
    assertThatThrownBy(() -> open(temporary)).hasMessageContaining("TVM");
    Map.of(
            "",
            "is empty",
            "\0".repeat(64),
            "is a binary file",
            "int main() {}\n",
            "has no line such as")
        .forEach(
            (content, cause) ->
                assertThatThrownBy(() -> open(content))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll(cause, "-print-after-all"));
  }
}
