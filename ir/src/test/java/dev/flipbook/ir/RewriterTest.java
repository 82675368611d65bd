package dev.flipbook.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RewriterTest {
  private static Func withoutAddingZero(Func function) {
    return new Rewriter(function) {
      @Override
      protected void visit(Stmt statement) {
        if (statement instanceof Stmt.Let let
            && let.op() == Op.ADD
            && let.operands().get(1).equals(Const.of(0))) {
          replace(let.result(), let.operands().get(0));
        } else {
          super.visit(statement);
        }
      }
    }.run();
  }

  @Test
  void replacesLaterUsesAndSharesTheRest() {
    IrModule module =
        IrModule.parse(
            "func @f(%x: int) -> int { if true { %n: int = neg %x } %y: int = add %x, 0 if true { return %y } return %y }",
            "f.ir");
    Func before = module.functions().get(0);
    Func after = withoutAddingZero(before);
    assertThat(after.toString()).doesNotContain("%y").contains("    return %x");
    assertThat(after.body().statements().get(0)).isSameAs(before.body().statements().get(0));
    assertThat(withoutAddingZero(after)).isSameAs(after);
    assertThat(module.withFunctions(List.of(before))).isSameAs(module);
  }

  @Test
  void freshNamesKeepTheirStem() {
    Names names =
        new Names(
            IrModule.parse(
                    "func @f(%x: int, %x.1: int) { block ^b { return } unreachable }", "f.ir")
                .functions()
                .get(0));
    assertThat(Stream.of("x", "x.1", "b", "y").map(names::fresh))
        .containsExactly("x.2", "x.3", "b.1", "y");
  }
}
