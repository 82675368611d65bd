package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example compiler, whose IR is mutable and whose function pipeline runs on two threads. */
class MiniTest {
  @TempDir static Path classes;
  private static String right;
  private static String wrong;
  @TempDir Path directory;

  @BeforeAll
  static void compile() throws IOException {
    right = Programs.mini(classes.resolve("right"), source -> source);
    wrong =
        Programs.mini(
            classes.resolve("wrong"),
            source -> source.replace("compute(inst.op(), a, b)", "compute(inst.op(), b, a)"));
  }

  /** Writes functions of which only {@code f17} has a subtraction to fold. */
  private void writeProgram() throws IOException {
    StringBuilder source = new StringBuilder("fn square(x) { return x * x; }\n");
    for (int i = 0; i < 30; i++) {
      source.append(
          "fn f%d(n) { while i < n { s = s + square(i) + n * (9 %s 2); i = i + 1; } return s; }\n"
              .formatted(i, i == 17 ? "-" : "+"));
    }
    Files.writeString(directory.resolve("p.mini"), source);
  }

  private Shell.Result mini(String classPath, String flags, String... arguments) {
    List<String> command = Shell.java("-Dthreads=2", "-cp", classPath, "mini.Mini", "p.mini");
    command.addAll(List.of(arguments));
    return Shell.in(directory).with("FLIPBOOK", flags).run(command);
  }

  @Test
  void everyCheckPassesAndNoneChangesTheResult() throws IOException {
    Files.copy(Checkout.path("examples/mini/sums.mini"), directory.resolve("p.mini"));
    Shell.Result checked =
        mini(
            right,
            "verify-each,check-each,check-analyses,check-idempotent,check-instruments,dump=out");
    assertThat(checked.err()).isEmpty();
    assertThat(checked.out()).contains("= mul k 5").isEqualTo(mini(right, "").out());
    assertThat(mini(right, "", "sum", "4", "1").out()).isEqualTo(1 + 4 + 9 + 4 * 5 + "\n");
  }

  @Test
  void theAdapterDescribesItsJumpsSoThatGraphShowsADeadBranchGo() throws IOException {
    Files.copy(Checkout.path("examples/mini/sums.mini"), directory.resolve("p.mini"));
    mini(right, "dump=out");
    Shell shell = Shell.in(directory);
    assertThat(shell.flipbook("graph", "out", "branches#2@area", "-o", "area.dot", "--json").out())
        .contains("\"flow_changed\":true", "{\"from\":\"b0\",\"to\":\"b2\",\"change\":\"removed\"");
    assertThat(directory.resolve("area.dot")).content().contains("[label=\"-F\", color=firebrick");
    Shell.Result several = shell.flipbook("graph", "out", "inline");
    assertThat(several.status()).isEqualTo(2);
    assertThat(several.err()).contains("choose one with --unit: square, sum, area");
  }

  @Test
  void dominatorsAreComputedOnceForEachFunctionWhoseBlocksStay() throws IOException {
    writeProgram();
    String tree = mini(right, "time").err();
    assertThat(tree).contains("function (summed over 2 threads): ");
    assertThat(
            Pattern.compile("dominators .* (\\d+) miss")
                .matcher(tree)
                .results()
                .mapToInt(line -> Integer.parseInt(line.group(1)))
                .sum())
        .isEqualTo(31);
  }

  @Test
  void withNobodyWatchingNothingIsPrinted() throws IOException {
    writeProgram();
    String unprintable =
        Programs.mini(
            directory.resolve("c"),
            source ->
                source.replace("new StringBuilder(\"func \" + name)", "new StringBuilder(-1)"));
    assertThat(mini(unprintable, "", "f17", "2").out()).isEqualTo(1 + 2 * 2 * 7 + "\n");
    Shell.Result watched = mini(unprintable, "print-after-all,print-changed,dump=out", "f17", "2");
    assertThat(watched.out()).as("a printer that throws fails no compile").isEqualTo("29\n");
    assertThat(watched.err().lines())
        .allMatch(line -> line.startsWith("warning: "))
        .satisfiesExactly(
            line -> assertThat(line).endsWith("the program goes on without it"),
            line -> assertThat(line).endsWith("the program goes on without it"),
            line -> assertThat(line).contains("mini.Mod are dumped without their IR"),
            line -> assertThat(line).contains("mini.Mod$Fn are dumped without their IR"));
  }

  @Test
  void aMiscompileIsNamedWithItsFunctionAndReduced() throws IOException {
    writeProgram();
    assertThat(mini(wrong, "check-each,reproducer=repro").err())
        .containsPattern("step \\d+_fold on f17 changed the program's behaviour\n  call:   f17\\(");
    Shell.Result reduced =
        Shell.in(directory)
            .flipbook("reduce", "repro", "--plugin", classes.resolve("wrong").toString());
    assertThat(reduced.out()).as(reduced.err()).startsWith("func f17").contains("= sub 9 2");
    assertThat(reduced.out().lines()).hasSizeLessThan(20);
    assertThat(mini(wrong, "disable=fold@f17", "f17", "2").out()).isEqualTo("29\n");
  }

  @Test
  void bisectNamesTheFunctionToo() throws IOException {
    LongTests.require();
    writeProgram();
    String command =
        Shell.java("-Dthreads=2", "-cp", wrong, "mini.Mini", "p.mini", "f17", "2").stream()
            .collect(Collectors.joining("' '", "'", "' | grep -qx 29"));
    Shell.Result result = Shell.in(directory).flipbook("bisect", "--", "sh", "-c", command);
    assertThat(result.out())
        .as(result.err())
        .containsPattern("^first bad step: \\d+_fold on f17\n");
    String selector = result.out().replaceFirst("(?s).*in a dump it is (\\S+).*", "$1");
    assertThat(selector).matches("fold#\\d@f17");
    mini(wrong, "dump=out");
    assertThat(Shell.in(directory).flipbook("diff", "out", selector).out()).contains("\n+ ");
  }

  @Test
  void theServerKeepsJustTheTwoRunsThatWentWrong() {
    LongTests.require();
    Shell shell = Shell.in(directory);
    Shell.Result server = shell.run(Shell.java("-Xmx32m", "-cp", right, "CompileServer", "kept"));
    assertThat(server.out()).as(server.err()).isEqualTo("req-300: out of registers\n");
    assertThat(Programs.names(directory.resolve("kept"))).containsExactly("req-300", "req-700");
    for (String run : List.of("req-300", "req-700")) {
      assertThat(shell.flipbook("view", "kept/" + run, "-o", run + ".html").status()).isZero();
      assertThat(shell.flipbook("show", "kept/" + run, "0").out())
          .contains("add " + run.substring(4) + " 1");
    }
  }

  @Test
  void aValueIsFoundInWhicheverFunctionHasItAtTheEnd() throws IOException {
    Files.writeString(
        directory.resolve("p.mini"),
        "fn long(x) { return x + x * x - x * 7; }\nfn short(x) { return x * x; }\n");
    String text = mini(right, "dump=out").out();
    List<String> values =
        Pattern.compile("%\\d+(?= =)")
            .matcher(text.substring(0, text.indexOf("func short")))
            .results()
            .map(MatchResult::group)
            .toList();
    Shell shell = Shell.in(directory);
    assertThat(shell.flipbook("blame", "out", "--value", values.get(3)).out())
        .contains(values.get(3) + " = sub");
    assertThat(shell.flipbook("blame", "out", "--value", values.get(0)).err())
        .contains("is in 2 units at the end of the run, such as long; choose one with --unit");
    assertThat(shell.flipbook("blame", "out", "--value", "%99").err()).contains("no value %99");
  }
}
