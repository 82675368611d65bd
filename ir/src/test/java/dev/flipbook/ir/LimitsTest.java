package dev.flipbook.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.ir.internal.ModuleAdapter;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.testing.Shell;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits of IR text and of the interpreter in {@code docs/limits.md}. */
class LimitsTest {
  @Test
  void refusesNestingPastTheLimit() {
    IntFunction<String> nested =
        depth ->
            "func @f() {" + "if true {".repeat(depth - 1) + "}".repeat(depth - 1) + " return }";
    assertThat(new Interpreter(IrModule.parse(nested.apply(Func.MAX_NESTING), "deep.ir")).call("f"))
        .isInstanceOf(Outcome.Returned.class);
    assertThatThrownBy(() -> IrModule.parse(nested.apply(Func.MAX_NESTING + 1), "deep.ir"))
        .hasMessageContaining("limit of 500");
  }

  @Test
  void checkEachLeavesOutCallsThatAreTooLongOrTooDeep() {
    String counting =
        """
        func @count%d() { loop ^l(%%i: int = 0) { %%done: boolean = ge %%i, %1$d if %%done { return } %%j: int = add %%i, 1 continue ^l(%%j) } unreachable }
        """;
    String nesting = "func @nest%d() { call @down(%1$d) return }";
    String text =
        counting.formatted(15_000)
            + counting.formatted(25_000)
            + nesting.formatted(200)
            + nesting.formatted(201)
            + "func @down(%n: int) { %more: boolean = gt %n, 2 if %more { %m: int = sub %n, 1 call @down(%m) } return }";
    // A round is five operations.
    assertThat(new ModuleAdapter().run(IrModule.parse(text, "f.ir"), 0).keySet())
        .filteredOn(call -> !call.startsWith("down"))
        .containsExactly("count15000()", "nest200()");
  }

  @Test
  void aSmallHeapIsNeverOverrun(@TempDir Path directory) {
    Shell.Result result = Shell.in(directory).runInSmallHeap(getClass());
    String tooLarge = "f.ir: is too large for this heap of \\d+ MB; give the JVM about -Xmx\\d+m";
    String full = "gave up: its arrays and calls need more than the heap of \\d+ MB";
    assertThat(result.out().lines())
        .as(result.err())
        .satisfiesExactly(
            table -> assertThat(table).matches(tooLarge),
            functions -> assertThat(functions).matches(tooLarge),
            word -> assertThat(word).matches(tooLarge),
            nesting -> assertThat(nesting).endsWith("bodies nest deeper than the limit of 500"),
            longest -> assertThat(longest).isEqualTo("67108864"),
            longer ->
                assertThat(longer).endsWith("67108865 elements is over the limit of 67108864"),
            wider -> assertThat(wider).matches(full),
            many -> assertThat(many).matches(full),
            deep ->
                assertThat(deep).isEqualTo("gave up: calls nest deeper than the limit of 10000"));
  }

  /** Prints what comes of some large inputs. */
  public static void main(String[] arguments) {
    String array = "func @f() -> int { %%a: %s[] = new %d %%n: int = length %%a return %%n }";
    run("table @t: int[] = [" + "1,".repeat(10_000_000) + "1]");
    run(
        IntStream.range(0, 200_000)
            .mapToObj(i -> "func @f" + i + "() { return }")
            .collect(Collectors.joining()));
    run("x".repeat(60_000_000));
    run("func @f() {" + "if true {".repeat(1_000_000));
    run(array.formatted("byte", 1 << 26));
    run(array.formatted("byte", (1 << 26) + 1));
    run(array.formatted("long", 1 << 26));
    run("func @f() { %a: long[] = new 1000000 call @f() return }");
    run("func @f() { call @f() return }");
  }

  private static void run(String text) {
    try {
      System.out.println(new Interpreter(IrModule.parse(text, "f.ir")).call("f"));
    } catch (InputException e) {
      System.out.println(e.getMessage().lines().findFirst().orElseThrow());
    }
  }
}
