package dev.flipbook.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.frontend.JavaFrontend;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Interpreter;
import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.Sequential;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The passes keep to the limit of nesting, and work up to it on an ordinary stack. */
class LimitsTest {
  @Test
  void staysWithinTheLimitOfNesting() {
    int depth = Func.MAX_NESTING - 3;
    String source =
        "class Deep { static int g(int x) { if (x > 0) { if (x > 1) { if (x > 2) { return 1; } } } return 0; } static int f(int x) {"
            + IntStream.range(0, depth)
                .mapToObj(i -> "if (x != " + i + ") { x ^= x >> 1;")
                .collect(Collectors.joining())
            + "x = g(x); for (int i = 0; i < 99; i++) { if (x == i) break; x += i; }"
            + "}".repeat(depth)
            + "return x; } }";
    Watched run =
        Watched.run(
            Sequential.of("deep", Passes.UNROLL, Passes.pipeline()),
            JavaFrontend.compile(source, "Deep.java").module(),
            2);
    assertThat(run.module().verify()).isEmpty();
    assertThat(run.remarks())
        .contains(
            "Deep.f: @Deep.g not inlined: it would nest too deep",
            "Deep.f: ^for not unrolled: it would nest too deep");
  }

  @Test
  void inlinesALongChainOfCalls() {
    int length = 5000;
    String text =
        IntStream.range(0, length)
                .mapToObj(
                    i ->
                        "func @f"
                            + i
                            + "() -> int { %r: int = call @f"
                            + (i + 1)
                            + "() return %r }\n")
                .collect(Collectors.joining())
            + "func @f"
            + length
            + "() -> int { return 7 }";
    IrModule module = Passes.INLINE.apply(IrModule.parse(text, "chain.ir"));
    assertThat(module.functions())
        .hasSize(length + 1)
        .allMatch(function -> function.toString().contains("return 7"));
  }

  @Test
  void optimizesLoopsNestedToTheLimit() {
    // The function's body and the test of the innermost loop are levels too.
    int depth = Func.MAX_NESTING - 2;
    String source =
        "class Deep { static int f(int n) { int s = 0;"
            + IntStream.range(0, depth)
                .mapToObj("for (int i%d = 0; i%1$d < n; i%1$d++) { s += 1 + n * 2;"::formatted)
                .collect(Collectors.joining())
            + "}".repeat(depth)
            + "return s; } }";
    IrModule module = JavaFrontend.compile(source, "Deep.java").module();
    String optimized = Watched.run(Passes.pipeline(), module, 1).module().toString();
    assertThat(optimized).containsOnlyOnce("shl %n, 1");
    assertThat(new Interpreter(IrModule.parse(optimized, "deep.ir")).call("Deep.f", 1))
        .hasToString("" + 3 * depth);
  }
}
