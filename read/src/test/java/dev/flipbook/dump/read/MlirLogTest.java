package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads what {@code mlir-opt} prints. */
class MlirLogTest extends Logs {
  @Test
  void readsMlirInEachScope() throws IOException {
    String flags = MLIR_PASSES + " -mlir-disable-threading -mlir-print-ir-after-all";
    Run run = open(print("mlir-opt-22", flags));
    assertThat(changers(run)).containsExactly("canonicalize on g", "symbol-dce on");
    assertThat(run.changed(run.steps().get(0))).isEmpty();
    assertThat(changers(open(print("mlir-opt-22", flags).replace("\n", " \n"))))
        .isEqualTo(changers(run));
    assertThat(run.change(run.select("SymbolDCE").get(0)).orElseThrow().removed()).isEqualTo(3);

    Run scoped =
        open(
            print("mlir-opt-22", flags + " -mlir-print-ir-before-all -mlir-print-ir-module-scope"));
    assertThat(changers(scoped)).containsExactly("cse on f", "canonicalize on g", "symbol-dce on");

    print("mlir-opt-22", flags + " -mlir-print-ir-tree-dir=tree");
    Run tree = open(temporary.resolve("tree"));
    assertThat(changers(tree)).isEqualTo(changers(run));
    assertThat(tree.compare(scoped, List.of()).step()).isEmpty();
  }

  @Test
  void aFunctionOfMlirIsIndentedAsTheDumpThatItIsComparedWith() throws IOException {
    Run run =
        open(
            print(
                "mlir-opt-22", MLIR_PASSES + " -mlir-disable-threading -mlir-print-ir-after-all"));
    RunStep last = run.select("symbol-dce").get(0);
    assertThat(code(run.textBefore(last).orElseThrow()))
        .containsSubsequence(code(Files.readString(temporary.resolve("out"))));
    assertThat(run.onlyUnits("g"::equals).change(last).orElseThrow().isEmpty()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --mlir-print-ir-before-all", " --mlir-print-ir-module-scope"})
  void aStepOnOneOfSomeNamesakesConcernsThoseUnitsAlone(String flag) {
    String function =
        "func.func @f(%a: i32) -> i32 {\n%0 = arith.addi %a, %a : i32\nreturn %a : i32\n}\n";
    write(
        "in.mlir",
        "module @a {\n"
            + function
            + "}\nmodule @b {\n"
            + function
            + "}\nmodule @c {\n"
            + function.replace("@f", "@g")
            + "}\n");
    Run run =
        open(
            tool(
                "mlir-opt-22 in.mlir -o out --mlir-disable-threading --mlir-print-ir-after-all"
                    + " --pass-pipeline=builtin.module(symbol-dce,builtin.module(func.func(cse)))"
                    + flag));
    // The pass removes the sum from each function, so no filter may call all of its steps idle.
    for (String path : List.of("a/f", "b/f")) {
      assertThat(verdicts(run.onlyUnits(path::equals)))
          .anyMatch(step -> step.matches("cse (./)?f [y?]"))
          .noneMatch(step -> step.contains("g "));
    }
    assertThat(run.onlyUnits("c/g"::equals).steps()).map(RunStep::unit).containsExactly("", "c/g");
  }
}
