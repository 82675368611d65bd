package dev.flipbook.frontend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.ir.Interpreter;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits of Java source in {@code docs/limits.md}. */
class LimitsTest {
  private static final String TOO_LARGE =
      "A.java: is too large for this heap of \\d+ MB; give the JVM about -Xmx\\d+m";

  private static Compilation method(String body) {
    return JavaFrontend.compile("class A { static int f(int x) { " + body + " } }", "A.java");
  }

  @Test
  void takesLongCodeAndRefusesNestingPastItsLimits() {
    assertThat(
            new Interpreter(method("return x" + " + x".repeat(5000) + ";").module()).call("A.f", 2))
        .hasToString("10002");
    String cases =
        IntStream.range(0, 2000)
            .mapToObj(i -> "case " + i + ": x++;")
            .collect(Collectors.joining());
    assertThat(
            new Interpreter(method("switch (x) {" + cases + "} return x;").module()).call("A.f", 5))
        .hasToString("2000");
    assertThat(method("if (x > 0) ".repeat(600) + "x++; return x;").leftOut().get(0).reason())
        .contains("limit of 500");
    assertThatThrownBy(
            () -> method("return " + "(".repeat(100_000) + "x" + ")".repeat(100_000) + ";"))
        .hasMessageContaining("brackets nest deeper than the limit of 1000");
    assertThatThrownBy(() -> method("return " + "~".repeat(30_000) + "x;"))
        .hasMessageContaining("nests deeper than the limit of 20000");
  }

  @Test
  void refusesDeepCodeBeforeTheParserSeesIt() {
    // None of these is complete, so the parser would call each a syntax error.
    Map.of(
            "x + ".repeat(30_000),
            "the code nests",
            "if (x) {} else ".repeat(30_000),
            "the code nests",
            "(int) ".repeat(2000),
            "casts nest deeper than the limit of 1000",
            "x" + ".a".repeat(100),
            "dotted names nest deeper than the limit of 100",
            "A<".repeat(2000),
            "type arguments nest deeper than the limit of 1000",
            "g(() -> {".repeat(17),
            "bodies inside arguments nest deeper than the limit of 16",
            "g(new R() { void r() {".repeat(17),
            "bodies inside arguments nest deeper than the limit of 16")
        .forEach(
            (code, cause) -> assertThatThrownBy(() -> method(code)).hasMessageContaining(cause));
  }

  @Test
  void longFlatCodeIsNotTakenForDeep() {
    for (String piece :
        List.of(
            "x = -x;",
            "if (x < y) {} else {}",
            "1 << k, ",
            "case A.B: ",
            "List<A> a() {}",
            "a.b(); ",
            "0.5, ")) {
      assertThatCode(() -> Nesting.check(piece.repeat(30_000), "A.java"))
          .doesNotThrowAnyException();
    }
  }

  @Test
  void searchesEachInheritedInterfaceOnce() {
    String ladder =
        IntStream.range(0, 60)
            .mapToObj(
                i ->
                    "interface I%d extends L%1$d, R%1$d {} interface L%1$d extends I%d {} interface R%1$d extends I%2$d {}"
                        .formatted(i, i + 1))
            .collect(Collectors.joining());
    String source =
        ladder
            + "interface I60 { int N = -7; } class A { static final int M = 2; static class B implements I0 { static int f() { return Math.abs(N) * M; } } }";
    assertThat(new Interpreter(JavaFrontend.compile(source, "A.java").module()).call("A.B.f"))
        .hasToString("14");
  }

  @Test
  void refusesWhatASmallHeapCannotHold(@TempDir Path directory) {
    Shell.Result result = Shell.in(directory).runInSmallHeap(getClass());
    assertThat(result.out().lines())
        .as(result.err())
        .satisfiesExactly(
            tokens -> assertThat(tokens).matches(TOO_LARGE),
            blanks -> assertThat(blanks).matches(TOO_LARGE),
            comment -> assertThat(comment).matches(TOO_LARGE),
            twoFiles -> assertThat(twoFiles).matches(TOO_LARGE.replace("A.java", "B.java")),
            file -> assertThat(file).isEqualTo("A.java: is larger than the limit of 64 MB"),
            brackets ->
                assertThat(brackets).endsWith("brackets nest deeper than the limit of 1000"),
            chain -> assertThat(chain).endsWith("the code nests deeper than the limit of 20000"));
  }

  /** Prints why each of some large inputs is refused. */
  public static void main(String[] arguments) throws IOException {
    refuse("class A { int[] a = {" + "1,".repeat(300_000) + "}; }");
    refuse("class A {" + " ".repeat(1_000_000) + "}");
    refuse("/*" + "x".repeat(20_000_000) + "*/");
    refuse("class A {" + " ".repeat(200_000) + "}", "class B {" + " ".repeat(600_000) + "}");
    refuse(" ".repeat((64 << 20) + 1));
    refuse("(".repeat(20_000_000));
    refuse("x+".repeat(10_000_000));
  }

  private static void refuse(String... sources) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String source : sources) {
      files.add(Files.writeString(Path.of((char) ('A' + files.size()) + ".java"), source));
    }
    try {
      JavaFrontend.compile(files);
      System.out.println("accepted");
    } catch (InputException e) {
      System.out.println(e.getMessage().lines().findFirst().orElseThrow());
    }
  }
}
