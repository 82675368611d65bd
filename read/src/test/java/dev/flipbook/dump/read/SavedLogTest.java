package dev.flipbook.dump.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as people save them: packed, coloured, stamped, pasted, in other encodings, cut off. */
class SavedLogTest extends Logs {
  @Test
  void readsGzipCrlfAndUtf16() throws IOException {
    String log = print("opt-22", "-O1 -print-after-all");
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(log.getBytes(UTF_8));
    }
    Run plain = open(log);
    String windows = "\uFEFF" + log.replace("\n", "\r\n");
    for (Run run :
        List.of(
            open(packed.toByteArray()),
            open(windows),
            open(windows.getBytes(StandardCharsets.UTF_16LE)))) {
      assertThat(run.steps()).hasSameSizeAs(plain.steps());
      assertThat(run.compare(plain, List.of()).step()).isEmpty();
    }
    assertThat(open(Arrays.copyOf(packed.toByteArray(), packed.size() / 2)).notices())
        .contains("the gzip stream is cut off");
  }

  @Test
  void colourCodesLoseNoStepAndChangeNoLine() throws IOException {
    for (String log :
        List.of(
            print("opt-22", "-O1 -print-after-all"),
            print("mlir-opt-22", MLIR_PASSES + " -mlir-print-ir-after-all"))) {
      Run plain = open(log);
      RunStep last = plain.steps().get(plain.steps().size() - 1);
      int lastHeader = log.lastIndexOf('\n', log.lastIndexOf("IR Dump")) + 1;
      String everyLine = log.replaceAll("(?m)^.+$", "\033[1;38;5;2m$0\033(B\033[m");
      for (Run run :
          List.of(
              open(everyLine),
              open(("\uFEFF" + everyLine).getBytes(StandardCharsets.UTF_16LE)),
              open(log.replace("IR Dump", "\033[01;31m\033[KIR Dump\033[m\033[K")),
              open(new StringBuilder(log).insert(lastHeader, "\033[0m").toString()),
              open("a broken code: \033[1\n" + log))) {
        assertThat(run.steps()).hasSameSizeAs(plain.steps());
        assertThat(run.compare(plain, List.of()).step()).isEmpty();
        assertThat(run.textAfter(run.steps().get(run.steps().size() - 1)))
            .isEqualTo(plain.textAfter(last));
        assertThat(run.notices()).allMatch(notice -> notice.endsWith("'a broken code:'"));
      }
    }
  }

  @Test
  void aCutLogKeepsItsWholeStepsAndSaysSo() throws IOException {
    String log = print("opt-22", "-passes=sroa -print-after=sroa");
    int last = log.lastIndexOf("; *** IR Dump");
    for (int cut = last + 3; cut < log.lastIndexOf('}'); cut++) {
      Run run = open(log.substring(0, cut));
      assertThat(run.steps()).map(RunStep::unit).containsExactly("triple", "sum", "even", "odd");
      assertThat(run.notices()).singleElement().asString().contains("cut off");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-01-31T09:15:02.1234567Z ",
        "[2026-01-31T09:15:02.123Z] ",
        "[09:15:02] ",
        "2026-01-31 09:15:02,123+01:00 ",
        "\r"
      })
  void aLogFromCiOrWithLoneReturnsReadsAsThePlainOne(String mark) throws IOException {
    for (String log :
        List.of(
            print("opt-22", "-O1 -print-after-all"),
            print("mlir-opt-22", MLIR_PASSES + " -mlir-print-ir-after-all"))) {
      Run plain = open(log);
      Run saved =
          open(
              mark.equals("\r")
                  ? log.replace('\n', '\r')
                  : "\uFEFF" + log.stripTrailing().replaceAll("(?m)^", mark));
      assertThat(saved.steps().stream().map(saved::textAfter))
          .containsExactlyElementsOf(plain.steps().stream().map(plain::textAfter).toList());
      assertThat(saved.notices()).isEmpty();
    }
  }

  @Test
  void aLogFromAWebPageLosesNoStepToItsSpaces() throws IOException {
    String log = print("opt-22", "-passes=sroa -print-after=sroa").replace("\n}", " ; ¢ é\n}");
    Run plain = open(log);
    Run pasted = open(log.replace(' ', '\u00a0'));
    assertThat(pasted.steps().stream().map(pasted::textAfter))
        .isNotEmpty()
        .containsExactlyElementsOf(plain.steps().stream().map(plain::textAfter).toList());
  }

  @Test
  void aLineMayBeLongerThanTheBuffer() throws IOException {
    String function = "define void @f() {\n  ; " + "x".repeat(600_000) + "\n}\n";
    Run run = open("; *** IR Dump After P on f ***\n" + function);
    assertThat(run.textAfter(run.steps().get(0))).contains(function);
  }

  @Test
  void aLogIsUtf8UnlessItsMarkOrTheUserSaysOtherwise() throws IOException {
    String function = "define void @f() {\n  ; 5 €\n}\n";
    String log =
        "; *** IR Dump After A on f ***\n"
            + function
            + "; *** IR Dump After B on f ***\n"
            + function;
    for (Charset charset : List.of(Charset.forName("windows-1252"), StandardCharsets.UTF_16LE)) {
      Run run =
          keep(
              Run.builder(Files.write(temporary.resolve(charset.name()), log.getBytes(charset)))
                  .charset(charset)
                  .open());
      assertThat(run.textAfter(run.steps().get(0))).contains(function);
    }
    assertThat(verdicts(open(temporary.resolve("windows-1252")))).containsExactly("A f ?", "B f n");
    assertThatThrownBy(() -> open(temporary.resolve("UTF-16LE")))
        .hasMessageContaining("--encoding");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n\n", "  \n", "\n\nmake: Leaving directory\n"})
  void whatFollowsTheLastDumpIsNoChange(String end) {
    Run llvm =
        open(
            print("opt-22", "-passes=no-op-module,no-op-module -disable-output -print-after-all")
                + end);
    assertThat(verdicts(llvm)).containsExactly("NoOpModulePass ?", "NoOpModulePass n");
  }

  @Test
  void spacesAfterAHeaderOrBetweenDumpsAreOverlooked() {
    Path log = write("log", "## a \nx\n  \n## b \nx\n");
    assertThat(
            verdicts(keep(Run.builder(log).header(Pattern.compile("^## (?<pass>\\w+)$")).open())))
        .containsExactly("a ?", "b n");
  }

  @Test
  void spacesAtTheEndsOfGccsLinesLoseNoFunction() throws IOException {
    write("a.c", "int f(int x) { return x; }\nint g(int x) { return -x; }\n");
    tool("gcc -O1 -c a.c -fdump-tree-gimple=plain");
    write(
        "padded/a.c.006t.gimple",
        Files.readString(temporary.resolve("plain")).replace("\n", "  \n"));
    assertThat(open(temporary.resolve("padded")).units()).containsExactly("f", "g");
  }
}
