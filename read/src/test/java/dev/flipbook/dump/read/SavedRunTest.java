package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log that is saved as a dump directory must give the answers that the log gives. */
class SavedRunTest extends Logs {
  private static final String SOURCE =
      """
      static int square(int x) { return x * x; }
      int sum(int *a, int n) {
        int s = 0;
        for (int i = 0; i < n; i++) s += square(a[i]);
        return s;
      }
      """;

  private static List<String> answers(Run run) {
    List<String> answers = new ArrayList<>(run.notices());
    for (RunStep step : run.steps()) {
      answers.add(
          List.of(
                  step,
                  step.title(),
                  step.occurrence(),
                  step.parent(),
                  step.note(),
                  step.failure(),
                  step.remarks(),
                  run.changed(step),
                  run.ignoringRenames().changed(step),
                  run.textBefore(step),
                  run.textAfter(step),
                  run.change(step).map(change -> change.unified("a", "b", false)))
              .toString());
    }
    run.remarks()
        .forEach(said -> answers.add(said.step() + " " + said.pass() + " " + said.remark()));
    run.blame().forEach(line -> answers.add(line.line() + " " + line.step()));
    run.find(Pattern.compile("mul|\\*"))
        .forEach(found -> answers.add(found.step() + " " + found.isCertain()));
    return answers;
  }

  private Run saved(Run run) {
    assertThat(run.saveAs(temporary.resolve("saved"), "v.c", step -> -1)).isTrue();
    return open(temporary.resolve("saved"));
  }

  private void assertSavesWhole(Run log) {
    Run dump = saved(log);
    assertThat(changers(log)).isNotEmpty();
    assertThat(dump.name()).contains("v.c");
    assertThat(answers(dump)).isEqualTo(answers(log));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Rpass=.* -mllvm -print-changed -mllvm -print-loop-func-scope -mllvm -print-inst-addrs -mllvm -print-inst-debug-locs",
        "-g -mllvm -print-changed=quiet"
      })
  void ofClang(String flags) {
    write("v.c", SOURCE);
    assertSavesWhole(open(tool("clang-22 -O1 -c v.c " + flags)));
  }

  @Test
  void ofGcc() throws IOException {
    write("v.c", SOURCE);
    Path dumps = Files.createDirectory(temporary.resolve("dumps"));
    tool(
        "gcc -O1 -c v.c -fdump-tree-all-lineno-optimized-missed -fdump-ipa-all-missed -fdump-rtl-combine -fdump-rtl-cse1 -dumpdir dumps/");
    assertSavesWhole(open(dumps));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " -mlir-print-op-generic", " -mlir-print-debuginfo"})
  void ofMlir(String flags) {
    assertSavesWhole(
        open(
            print(
                "mlir-opt-22",
                MLIR_PASSES + " -mlir-disable-threading -mlir-print-ir-after-all" + flags)));
  }

  @Test
  void onlyItsOwnEarlierDumpIsReplacedAndAnEditIsNoticed() throws IOException {
    Run log =
        open(
            """
            *** IR Dump After A on f ***
            define void @f() {
              ret void
            }
            """);
    Path directory = temporary.resolve("saved");
    saved(log);
    assertThat(log.saveAs(directory, "other.c", step -> -1)).isFalse();

    Path edited = write("saved/000_A.ll", "mine\n");
    Run damaged = open(directory);
    assertThatThrownBy(() -> damaged.textAfter(damaged.steps().get(0)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("000_A.ll");

    Run again = saved(log);
    assertThat(again.textAfter(again.steps().get(0))).get().asString().contains("ret void");
    assertThat(Files.readString(edited)).isEqualTo("mine\n");
  }
}
