package dev.flipbook.driver.filecheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.testing.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the checker, and the checks that it writes, to LLVM's FileCheck. */
class FileCheckTest {
  private static final String[] WORDS = {"a", "b", "ab", "add", "%1", "%22", "x[0]", "a.b"};
  private static final String[] SUFFIXES = {
    "", "", "", "-NEXT", "-NEXT", "-SAME", "-NOT", "-DAG", "-DAG", "-LABEL", "-COUNT-2", "-EMPTY"
  };
  private static final String[] BLOCKS = {
    "{{.*}}",
    "{{[a-b]+}}",
    "{{a|ab|add}}",
    "{{^}}a",
    "b{{$}}",
    "{{[^b]+}}",
    "{{[[:digit:]]+}}",
    "{{x\\[0\\]}}",
    "[[V:%[0-9]+]]",
    "[[V:[a-z]+]]",
    "[[V]]",
    "[[V]]",
    "[[W:a|b]] [[W]]",
    "{{(a b|b)?}}"
  };

  @TempDir Path directory;

  private static boolean holds(String checks, String text) {
    try {
      return new FileCheck(Directive.parse(checks, "checks", "CHECK", Set.of("CHECK")))
          .check(text)
          .isEmpty();
    } catch (InputException malformed) {
      return false;
    }
  }

  private boolean holdsForLlvm(String checks, String text)
      throws IOException, InterruptedException {
    Path file = Files.writeString(directory.resolve("checks"), checks);
    return new ProcessBuilder(
                Installed.program("FileCheck-22", "FileCheck").toString(), file.toString())
            .redirectInput(Files.writeString(directory.resolve("text"), text).toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start()
            .waitFor()
        == 0;
  }

  private static String any(Random random, String[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void generatedCasesGetTheVerdictOfLlvm() throws IOException, InterruptedException {
    Random random = new Random(20);
    int cases = Integer.getInteger("flipbook.cases", 300);
    int passing = 0;
    for (int i = 0; i < cases; i++) {
      StringBuilder text = new StringBuilder("start ");
      for (int word = random.nextInt(10, 40); word > 0; word--) {
        text.append(any(random, WORDS))
            .append(any(random, new String[] {" ", " ", " \t", "\n", "\n ", "\n\n"}));
      }
      // A case that still passes gets another directive, so that most fail only at their last.
      String checks = "";
      do {
        String suffix = any(random, SUFFIXES);
        String pattern =
            any(random, random.nextBoolean() ? WORDS : BLOCKS)
                + (random.nextInt(5) == 0 ? "  " + any(random, WORDS) : "");
        String longer =
            checks + "; CHECK" + suffix + ": " + (suffix.equals("-EMPTY") ? "" : pattern) + "\n";
        checks = holds(longer, text.toString()) || random.nextInt(8) == 0 ? longer : checks;
      } while (checks.isEmpty() || (holds(checks, text.toString()) && random.nextInt(10) > 0));
      boolean expected = holdsForLlvm(checks, text.toString());
      passing += expected ? 1 : 0;
      assertThat(holds(checks, text.toString())).as("%s%n%s", checks, text).isEqualTo(expected);
    }
    assertThat(passing).isBetween(cases / 4, cases * 3 / 4);
  }

  @Test
  void writtenChecksHoldAfterARenamingAndForNothingElse() throws IOException, InterruptedException {
    String text =
        "table t = [[1], {{2}}]\n\nfunc f(%0, %b) { ; uses: 2\n  %c = add %0, [%b]\n  ret %c, 1\n}\n\nfunc g(%0) {\n  ret %0\n}\n";
    String checks =
        new CheckWriter(List.of("%\\w+"), List.of("; uses: \\d+"))
            .write(text, Set.of()).stream()
                .map(check -> check.isEmpty() ? "\n" : "CHECK" + check + "\n")
                .collect(Collectors.joining());
    for (String same : List.of(text, text.replace("%c", "%sum").replace("uses: 2", "uses: 3"))) {
      assertThat(holds(checks, same)).as(checks).isTrue();
      assertThat(holdsForLlvm(checks, same)).as(checks).isTrue();
    }
    for (String other :
        List.of(
            text.replace("ret %c", "ret %b"),
            text.replace("}}]\n", "}}]\nmore\n"),
            text.replace(", 1\n", ", 10\n"),
            "func dead() {\n}\n\n" + text,
            text.replace("func g", "func dead() {\n}\n\nfunc g"),
            text + "\nfunc dead() {\n}\n",
            text.replace("  ret %0", "  nop\n  ret %0"))) {
      assertThat(holds(checks, other)).as(other).isFalse();
      assertThat(holdsForLlvm(checks, other)).as(other).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CHECK-NXT: a|unknown directive",
        "CHECK:|the pattern is empty",
        "CHECK-NEXT: a|no earlier CHECK",
        "CHECK: {{a|never closed",
        "CHECK: {{(}}|bad regular expression",
        "CHECK: [[#N+1]]|numeric",
        "CHECK-LABEL: [[V:a]]|can't define",
        "COM: CHECK: a|checks nothing"
      })
  void aBadDirectiveIsExplained(String line, String cause) {
    assertThatThrownBy(() -> Directive.parse(line, "t.ir", "CHECK", Set.of("CHECK")))
        .hasMessageContainingAll("t.ir", cause);
  }

  @ParameterizedTest
  @CsvSource({"0", "2"})
  void eachUnitGetsALabelAndFreshNamesThoughNoBlankLineSaysSo(int indent)
      throws IOException, InterruptedException {
    String text = "func f %x\n  ret %x\nfunc g %x\n  neg %x\n".indent(indent);
    String checks =
        new CheckWriter(List.of("%\\w+"), List.of())
            .write(text, Set.of("func f %x", "func g %x")).stream()
                .map(check -> "CHECK" + check + "\n")
                .collect(Collectors.joining());
    assertThat(checks).contains("CHECK-LABEL: func f\n", "CHECK-LABEL: func g\n");
    String renamed = text.replace("g %x", "g %y");
    assertThat(holds(checks, renamed)).as(checks).isTrue();
    assertThat(holdsForLlvm(checks, renamed)).as(checks).isTrue();
    assertThat(holds(checks, text.replace("neg %x", "neg %y"))).isFalse();
    String longer = text.replace("func g", "  nop\nfunc g");
    assertThat(holds(checks, longer)).isFalse();
    assertThat(holdsForLlvm(checks, longer)).isFalse();
  }
}
