package dev.flipbook.ir.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.ir.IrModule;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AdapterTest {
  private static final IrModule MODULE =
      IrModule.parse(
          """
      table @T: int[] = [1, 2]
      func @A.fill(%a: int[], %n: int) -> int {
        %r: int = loop ^l(%i: int = 0) {
          %done: boolean = ge %i, %n
          if %done {
            break ^l(%i)
          }
          %v: int = call @A.first()
          store %a, %i, %v
          %next: int = add %i, 1
          continue ^l(%next)
        }
        return %r
      }
      func @A.first() -> int {
        %x: int = load @T, 0
        return %x
      }
      """,
          "test");

  private final ModuleAdapter adapter = new ModuleAdapter();

  @Test
  void behaviourIsSeededAndCoversStoresAndTraps() {
    Map<String, String> calls = adapter.run(MODULE, 1);
    assertThat(calls)
        .isEqualTo(adapter.run(MODULE, 1))
        .isNotEqualTo(adapter.run(MODULE, 2))
        .containsEntry("A.first()", "1");
    assertThat(calls.values())
        .anyMatch(result -> result.matches("\\d+, leaving \\(\\[1.*"))
        .anyMatch(result -> result.startsWith("trap: ArrayIndex"));
  }

  @Test
  void contentIsComparedAndUnitsAreFoundByEitherName() {
    assertThat(adapter.sameContent(MODULE, IrModule.parse(MODULE.toString(), "copy"))).isTrue();
    for (String[] edit :
        new String[][] {
          {"[1, 2]", "[1, 3]"}, {"@T, 0", "@T, 1"}, {"-> int {\n  %x", "-> int [task] {\n  %x"}
        }) {
      assertThat(
              adapter.sameContent(
                  MODULE, IrModule.parse(MODULE.toString().replace(edit[0], edit[1]), "edited")))
          .isFalse();
    }
    assertThat(adapter.printUnits(MODULE, "fill"::equals)).containsOnlyKeys("A.fill");
  }

  @Test
  void shrinkingEndsAtWhatMatters() {
    IrModule best = MODULE;
    for (Optional<IrModule> next = Optional.of(best);
        next.isPresent();
        next =
            adapter
                .shrink(best)
                .filter(module -> module.toString().contains("store"))
                .findFirst()) {
      best = next.get();
    }
    assertThat(best.functions())
        .singleElement()
        .satisfies(function -> assertThat(function.body().size()).isEqualTo(1));
    assertThat(best.tables()).isEmpty();
  }

  @Test
  void grownModulesAreValidAndInProportion() {
    assertThat(Growth.moreFunctions(MODULE, 5).verify()).isEmpty();
    assertThat(Growth.moreFunctions(MODULE, 5).functions()).hasSize(10);
    IrModule longer = Growth.longerFunctions(MODULE, 5);
    assertThat(longer.verify()).isEmpty();
    assertThat(longer.functions().get(0).toString().lines().filter(line -> line.contains("store")))
        .hasSize(5);
  }
}
