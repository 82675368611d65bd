package dev.flipbook.driver.filecheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.testing.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the checker, and the checks that it writes, to LLVM's FileCheck. */
class FileCheckTest {
  @TempDir Path directory;

  /** The errors for what FileCheck takes, but ignores or matches in a way of its own. */
  private static final String STRICTER =
      "(?s).*(unknown (directive|modifier)|expected ':'|FileCheck mismatches|count of 0|within ASCII"
          + "|one ASCII character|bad regular expression.* of the output).*";

  private static Optional<String> problem(String checks, String text) {
    try {
      return new FileCheck(Directive.parse(checks, "checks", "CHECK", Set.of("CHECK")))
          .check(text)
          .map(Mismatch::render);
    } catch (InputException malformed) {
      return Optional.of(malformed.getMessage());
    }
  }

  private static boolean holds(String checks, String text) {
    return problem(checks, text).isEmpty();
  }

  private boolean holdsForLlvm(String checks, String text)
      throws IOException, InterruptedException {
    Path file = Files.writeString(directory.resolve("checks"), checks);
    return new ProcessBuilder(
                Installed.program("FileCheck-22", "FileCheck").toString(),
                "--dump-input=never",
                file.toString())
            .redirectInput(Files.writeString(directory.resolve("text"), text).toFile())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("said").toFile())
            .start()
            .waitFor()
        == 0;
  }

  @ParameterizedTest
  @CsvFileSource(resources = "verdicts.txt", delimiter = '\t')
  void eachFormOfTheSyntaxGetsTheVerdictOfLlvm(String verdict, String output, String directives)
      throws IOException, InterruptedException {
    String checks = directives.replace('¶', '\n') + "\n";
    String text = output == null ? "" : output.replace('¶', '\n') + "\n";
    assertThat(holds(checks, text)).isEqualTo(verdict.equals("pass"));
    assertThat(holdsForLlvm(checks, text)).isEqualTo(verdict.equals("pass"));
  }

  @Test
  void generatedCasesGetTheVerdictOfLlvmOrAnError() throws IOException, InterruptedException {
    RandomChecks random = new RandomChecks(Long.getLong("flipbook.seed", 20));
    int cases = Integer.getInteger("flipbook.cases", 300);
    int passing = 0;
    int refused = 0;
    for (int i = 0; i < cases; i++) {
      String text = random.text();
      // A case that still passes gets another directive, so that most fail only at their last.
      String checks = "";
      do {
        String longer = checks + random.directive();
        checks = holds(longer, text) || random.oneIn(20) ? longer : checks;
      } while (checks.isEmpty() || (holds(checks, text) && !random.oneIn(25)));
      boolean expected = holdsForLlvm(checks, text);
      Optional<String> problem = problem(checks, text);
      if (expected && problem.filter(why -> why.matches(STRICTER)).isPresent()) {
        refused++;
      } else {
        assertThat(problem.isEmpty()).as("%s%n%s%n%s", checks, text, problem).isEqualTo(expected);
        passing += expected ? 1 : 0;
      }
    }
    assertThat(passing).isBetween(cases / 4, cases * 3 / 4);
    assertThat(refused).isLessThan(cases / 20);
  }

  @Test
  void variablesCaptureWhatTheyDoInLlvm() throws IOException, InterruptedException {
    RandomChecks random = new RandomChecks(Long.getLong("flipbook.seed", 20));
    StringBuilder checks = new StringBuilder();
    StringBuilder text = new StringBuilder();
    for (int found = 0; found < Integer.getInteger("flipbook.cases", 300) * 5; ) {
      String line = random.ambiguousLine() + "\n=";
      // With a back-reference, nested loops take exponential time in FileCheck too.
      int depth = random.oneIn(3) ? 0 : 2;
      String pattern =
          "[[A:%s]][[B:%s]]%s[[C:%s]]"
              .formatted(
                  random.regex(depth),
                  random.regex(depth),
                  depth == 0 ? "[[A]]" : "",
                  random.regex(depth))
              .replaceAll("\\\\[12]", "a");
      Optional<CheckPattern.Match> match;
      String seen = FileCheck.canonical(line);
      try {
        match =
            CheckPattern.parse(FileCheck.canonical(pattern), 1, new Declarations())
                .find(seen, 0, seen.length(), new Variables());
      } catch (IllegalArgumentException refused) {
        continue;
      }
      if (match
          .filter(each -> each.end() < seen.indexOf('\n'))
          .filter(each -> each.variables().texts().size() == 3)
          .isPresent()) {
        Variables values = match.get().variables();
        text.append(
            "%s<%s><%s><%s>;"
                .formatted(line, values.text("A"), values.text("B"), values.text("C")));
        checks.append("CHECK: " + pattern + "\nCHECK-LABEL: =\n");
        checks.append("CHECK-SAME: <[[A]]><[[B]]><[[C]]>\nCHECK-LABEL: ;\n");
        found++;
      }
    }
    boolean same = holdsForLlvm(checks.toString(), text.toString());
    assertThat(Files.readString(directory.resolve("said"))).isEmpty();
    assertThat(same).isTrue();
  }

  @Test
  void aLineThatReusesItsTenthNameGetsChecksThatLlvmTakes()
      throws IOException, InterruptedException {
    String names = IntStream.range(0, 12).mapToObj(i -> "%" + i).collect(Collectors.joining(", "));
    String text = "call " + names + ", %11, %0\n";
    String checks =
        new CheckWriter(List.of("%\\w+"), List.of())
            .write(text, Set.of()).stream()
                .map(check -> "CHECK" + check + "\n")
                .collect(Collectors.joining());
    assertThat(holds(checks, text)).as(checks).isTrue();
    assertThat(holdsForLlvm(checks, text)).as(checks).isTrue();
    assertThat(holds(checks, text.replace("%11, %0", "%10, %0"))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{{b[[:>:]]$}}", "[[V:x*|a]]b", "[[V:^a]][[V]]"})
  void whatLlvmMatchesInAWayOfItsOwnIsAnError(String pattern) {
    assertThat(problem("CHECK-NOT: " + pattern, "c\n").orElseThrow())
        .contains("FileCheck mismatches");
  }

  @Test
  void aDirectiveCountsAfterOneOfAnotherPrefixButNotInsideALongerPrefix() {
    Set<String> prefixes = Set.of("CHECK", "CHECK-O2", "A");
    assertThat(Directive.parse("CHECK-O2-NEXT: x\nA: y CHECK: z", "t.ir", "CHECK", prefixes))
        .map(Directive::toString)
        .containsExactly("CHECK: z");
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
        "CHECK: [[#N*2]]|expected '+', '-' or the end at '*2]]'",
        "CHECK{LITERALLY}: a|unknown modifier",
        "CHECK-COUNT-2 a|expected ':'",
        "CHECK: {{[[:é:]]}}|no class [:é:]",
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
