package dev.flipbook.targets.hls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.ir.Interpreter;
import dev.flipbook.ir.IrModule;
import dev.flipbook.passes.Passes;
import dev.flipbook.pipeline.PassContext;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The estimate's trip counts, against the rounds that the interpreter runs. */
class TripCountTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (int i = 0; i < 8; i++) {for (int j = 0; j <= i; j++)",
        "for (int i = 0; i < 8; i++) {for (int j = 0; j < i; j++)",
        "for (int i = 0; i < 8; i++) {for (int j = i; j < 8; j++)",
        "for (int i = 7; i >= 0; i--) {for (int j = 7; j >= i; j--)",
        "for (int i = 0; i != 12; i += 3) {for (int j = 0; j < i; j++)",
        "for (int i = 0; i < 8; i++) for (int k = i; 8 > k; k++) {for (int j = 0; j <= k; j++)",
        "{for (int j = 0; j < n % 64; j++)",
        "{for (int j = 0; j < n % 60; j++)",
        "{for (long j = 0; j < (long) n % 64; j++)",
        "{for (int j = n % 64; j < 0; j++)",
        "{for (int j = 0; j < Math.abs(n % 64); j++)",
        "{for (int j = 0; j < -(n % 64); j++)",
        "{for (int j = n & 63; j >= 0; j--)",
        "{for (int j = 0; j < Math.min(n, 40); j++)",
        "{for (int j = 0; j < Integer.bitCount(n); j++)"
      })
  void theInnermostLoopCountsAsItsLongestRun(String loops) {
    IrModule module =
        Samples.java("static void f(@Size(64) int[] a, int n) {" + loops + " a[0] += n;}}");
    long longest = longestRun(loops);
    assertThat(innermost(module, 0)).containsExactly(longest);
    assertThat(innermost(module, 2)).containsExactly(longest);
    // Unrolled, it is a loop of four rounds at a time, and one for what is left over.
    List<Long> unrolled = innermost(module, 3);
    assertThat(unrolled).hasSize(2);
    assertThat(unrolled.get(1)).isBetween(3L, 4L);
    assertThat(4 * unrolled.get(0) + unrolled.get(1)).isBetween(longest, longest + 4);
  }

  /** The loops' last brace opens the block in which the innermost one runs once. */
  private static long longestRun(String loops) {
    Interpreter counter =
        new Interpreter(
            Samples.java(
                "static long f(int n) { long most = 0;"
                    + loops.replace("{", "{ long rounds = 0;")
                    + "most = Math.max(most, ++rounds); } return most; }"));
    return IntStream.rangeClosed(-130, 130)
        .mapToLong(n -> Long.parseLong(counter.call("K.f", n).toString()))
        .max()
        .orElseThrow();
  }

  private static List<Long> innermost(IrModule module, int level) {
    try (PassContext context = PassContext.builder().optLevel(level).enter()) {
      return Samples.estimate(Passes.pipeline().apply(module)).results().values().stream()
          .flatMap(task -> task.allLoops().stream())
          .filter(loop -> loop.loops().isEmpty())
          .map(loop -> loop.tripCount().max().orElse(-1))
          .toList();
    }
  }
}
