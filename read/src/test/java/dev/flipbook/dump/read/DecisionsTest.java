package dev.flipbook.dump.read;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.LongTests;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each flag's effect is known from the compiler's own remarks, or from turning the pass off. */
class DecisionsTest extends Logs {
  private static final Map<String, String> PROGRAMS =
      Map.of(
          "dot",
              "float dot(float *a, float *b, int n) {\n float s = 0;\n for (int i = 0; i < n; i++) s += a[i] * b[i];\n return s;\n}\n",
          "axpy",
              "#ifndef R\n#define R restrict\n#endif\nvoid axpy(float *R y, float *R x, float k, int n) {\n for (int i = 0; i < n; i++) y[i] += k * x[i];\n}\n",
          "half", "int half(int x) { return x * 2 / 2 + (x + 1 > x); }\n",
          "four",
              "void note(int);\nvoid four(int k) { for (int i = 0; i < 4; i++) note(i * k); }\n",
          "twice",
              "static int mix(int x, int k) { int r = x * k; r = r > 100 ? r / 3 + k : r * 5 - x; return r ^ (r >> 3); }\nint twice(int a, int b) { return mix(a, b) + mix(b, a + 1); }\n");

  private Run clang(String flags) {
    return open(tool(("clang-22 -O2 -c a.c " + flags).strip().replaceAll(" +", " ")));
  }

  private Run gcc(String flags) {
    write("d" + flags + "/.keep", "");
    tool(
        ("gcc -O3 -c a.c -dumpdir d" + flags + "/ -fdump-tree-all-lineno-optall " + flags).strip());
    return open(temporary.resolve("d" + flags));
  }

  private static String weightiest(Comparison comparison) {
    Decision decision = comparison.decisions().get(0);
    return decision.pass() + " " + decision.unit();
  }

  @ParameterizedTest
  @CsvSource({
    "dot, -ffast-math, LoopVectorizePass, vect",
    "axpy, -DR=, LoopVectorizePass, vect",
    "half, -fwrapv, EarlyCSEPass, ",
    "four, -fno-unroll-loops, LoopFullUnrollPass, ",
    "twice, -mllvm -inline-threshold=5, InlinerPass, "
  })
  void thePassThatChoseComesFirst(
      String function, String flag, String pass, @Nullable String gccPass) {
    write("a.c", requireNonNull(PROGRAMS.get(function)));
    for (String print :
        LongTests.areOn()
            ? List.of("-print-changed", "-print-after-all")
            : List.of("-print-changed")) {
      assertThat(
              weightiest(
                  clang("-mllvm " + print).compare(clang(flag + " -mllvm " + print), List.of())))
          .isEqualTo(pass + " " + function);
    }
    if (gccPass != null) {
      assertThat(weightiest(gcc("").compare(gcc(flag), List.of())))
          .isEqualTo(gccPass + " " + function);
    }
  }

  /** With the first, reassoc only respells a product for a while. The last sets only odds apart. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-ffast-math | vect | float f(float *a, int n) { float s = 0; for (int i = 0; i < n; i++) s += a[i] * a[i]; return s; }",
        "-Drestrict= | lim2 | void f(int *restrict s, int *restrict a, int n) { for (int i = 0; i < n; i++) *s += a[i]; }",
        "-fwrapv | ch2 | int f(int k) { int c = 0; for (int i = k; i <= k + 9; i++) c += 3; return c; }"
      })
  void gccsNamesOddsAndPassingSpellingsAreNoDecisions(String flag, String pass, String program) {
    write("a.c", program);
    assertThat(weightiest(gcc("").compare(gcc(flag), List.of()))).isEqualTo(pass + " f");
  }

  @Test
  void aFunctionThatAFlagLeavesAloneHasNoDecision() {
    write("a.c", PROGRAMS.get("dot") + PROGRAMS.get("half") + PROGRAMS.get("four"));
    assertThat(
            clang("-mllvm -print-changed")
                .compare(clang("-ffast-math -mllvm -print-changed"), List.of())
                .decisions())
        .map(Decision::unit)
        .containsOnly("dot");
    assertThat(gcc("").compare(gcc("-ffast-math"), List.of()).decisions())
        .map(Decision::unit)
        .containsOnly("dot");
  }

  @Test
  void inliningWhatDiffersIsNoChoice() {
    String program =
        "static int g(int x) { return %s; }\nint f(int a, int b, int c) { return g(a) ^ g(b) ^ g(c); }\n";
    write("a.c", program.formatted("x / 7 + (x >> 2)"));
    Run first = clang("-mllvm -print-changed");
    write("a.c", program.formatted("x % 9 | (x * 3)"));
    assertThat(first.compare(clang("-mllvm -print-changed"), List.of()).decisions())
        .map(Decision::pass)
        .doesNotContain("InlinerPass", "SROAPass");
  }

  @Test
  void twoFunctionsOfOneRunAreCompared() {
    String body = "(float *%s y, float *x, int n) { for (int i = 0; i < n; i++) y[i] += x[i]; }\n";
    write("a.c", "void plain" + body.formatted("") + "void apart" + body.formatted("restrict"));
    assertThat(weightiest(clang("-mllvm -print-changed").compareUnits("plain", "apart")))
        .isEqualTo("LoopVectorizePass plain");
  }
}
