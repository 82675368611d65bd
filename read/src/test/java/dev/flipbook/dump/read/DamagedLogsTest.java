package dev.flipbook.dump.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.testing.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Damages real logs at random, and asks every question of them. Each must get an answer or an
 * {@link InputException}. For a longer search, set {@code flipbook.fuzz.seconds}.
 */
class DamagedLogsTest extends Logs {
  private static final Path CASES = Checkout.path("read/src/test/resources/logs");
  private static final List<String> RUNS =
      List.of(
          "located/log",
          "located/module.log",
          "located/record.yaml",
          "located/gcc",
          "located/mir",
          "go/dumps",
          "kotlin/log",
          "scala/2.log",
          "spark/log",
          "xla-names/dumps",
          "llvm-print-changed-diff/log",
          "llvm-old-loop-header/log",
          "mlir-inner-module-first/log",
          "mlir-alias-noise/log--mlir-print-debuginfo",
          "mlir-nested-module/log");

  private static final List<String> PIECES =
      List.of(
          "\"",
          "\\",
          "(",
          ")",
          "{",
          "}",
          "[",
          "]",
          ":",
          ";",
          " ; ",
          "%",
          "@",
          "!",
          "#",
          " @[ ",
          " ]",
          "99999999999999999999",
          "0",
          "-",
          "+",
          "\n",
          "  ",
          "\0",
          "\uD83D\uDE00",
          " = ",
          "loc(",
          "bb",
          "$");

  private static String damage(String text, Random random) {
    StringBuilder out = new StringBuilder(text);
    for (int edits = random.nextInt(12); edits >= 0 && out.length() > 0; edits--) {
      int at = random.nextInt(out.length());
      int lineEnd = Math.max(at, out.indexOf("\n", at));
      int from = random.nextInt(out.length());
      switch (random.nextInt(6)) {
        case 0 -> out.delete(at, lineEnd);
        case 1 -> out.delete(out.lastIndexOf("\n", at) + 1, Math.min(out.length(), lineEnd + 1));
        case 2 -> out.delete(at, Math.min(out.length(), at + random.nextInt(300)));
        case 3 ->
            out.insert(at, out.substring(from, Math.min(out.length(), from + random.nextInt(300))));
        default -> out.insert(at, PIECES.get(random.nextInt(PIECES.size())));
      }
    }
    return new String(out.toString().getBytes(UTF_8), UTF_8);
  }

  private static void askEverything(Run run, Run sound) {
    for (Run view : List.of(run, run.ignoringRenames(), run.onlySource("loops.c", 12))) {
      for (RunStep step : view.steps()) {
        view.changed(step);
        view.flowChanged(step);
        view.lostLocations(step);
        view.textAfter(step);
        view.change(step).ifPresent(change -> change.unifiedWithLocations("", "", true));
      }
      view.blame();
    }
    assertThat(run.remarks()).doesNotContainNull();
    assertThat(run.find(Pattern.compile("[a-z]"))).doesNotContainNull();
    assertThat(run.compare(sound, List.of()).decisions()).doesNotContainNull();
  }

  @Test
  void aLineOfOnlyALocationIsNoChange() {
    String dump = "; *** IR Dump After %s on f ***\ndefine void @f() {\n !dbg !%d\n  ret void\n}\n";
    Run run = open(dump.formatted("APass", 1) + dump.formatted("BPass", 2)).ignoringRenames();
    assertThat(run.change(run.steps().get(1)).orElseThrow().isEmpty()).isTrue();
  }

  @Test
  void aDamagedLogIsReadOrRefused() throws IOException {
    long end = System.nanoTime() + Long.getLong("flipbook.fuzz.seconds", 0) * 1_000_000_000L;
    List<Run> sound = RUNS.stream().map(name -> open(CASES.resolve(name))).toList();
    Map<String, String> failures = new TreeMap<>();
    for (int seed = 0; seed < 3 * RUNS.size() || System.nanoTime() < end; seed++) {
      Random random = new Random(seed);
      Path copy =
          savedAgain(CASES.resolve(RUNS.get(seed % RUNS.size())), text -> damage(text, random));
      try (Run run = Run.open(copy)) {
        askEverything(run, sound.get(seed % RUNS.size()));
      } catch (InputException refused) {
        assertThat(refused).hasMessageContaining(copy.toString());
      } catch (RuntimeException | StackOverflowError e) {
        failures.putIfAbsent(
            Stream.of(e.getStackTrace())
                .map(String::valueOf)
                .filter(frame -> frame.contains("flipbook"))
                .limit(2)
                .toList()
                .toString(),
            "seed " + seed + ": " + e);
      }
      MoreFiles.deleteRecursively(copy.getParent());
    }
    assertThat(failures).isEmpty();
  }
}
