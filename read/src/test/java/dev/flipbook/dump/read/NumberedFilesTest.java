package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Reads directories that have a file for each step, and no manifest. */
class NumberedFilesTest extends Logs {
  @Test
  void readsTvmDirectories() throws IOException {
    String script =
        """
        @I.ir_module
        class Module:
            @T.prim_func
            def add(A: T.Buffer((8,), "float32")):
                A[0] = A[0] + 0

            @T.prim_func
            def main():
                T.evaluate(0)
        """;
    Files.writeString(temporary.resolve("999_tir.Flatten.py"), script);
    Files.writeString(temporary.resolve("1000_tir.Simplify.PY"), script.replace(" + 0", ""));
    Run run = open(temporary);
    assertThat(run.units()).containsExactly("add", "main");
    assertThat(changers(run)).containsExactly("tir.Simplify on");
    assertThat(changers(run.onlyUnits("main"::equals))).isEmpty();
  }

  private Run openFile(String name, String text) throws IOException {
    Path directory = Files.createTempDirectory(temporary, "dumps");
    Files.writeString(directory.resolve(name), text);
    return open(directory);
  }

  private static String textOf(Run run, String unit) {
    return run.onlyUnits(unit::equals).textAfter(run.steps().get(0)).orElseThrow();
  }

  @Test
  void aPythonFunctionRunsFromItsDecoratorsToItsLastLine() throws IOException {
    String first =
        "    @T.prim_func\n    @other\n    def f(\n        a,\n    ):\n        x = 1\n\n        def inner():\n            pass\n";
    String second = "    def g():\n        pass\n";
    Run run =
        openFile("000_p.py", "class Module:\n    size = 1\n" + first + second + "# metadata\n");
    assertThat(run.units()).containsExactly("f", "g");
    assertThat(List.of(textOf(run, "f"), textOf(run, "g"))).containsExactly(first, second);
  }

  @Test
  void functionsAreFoundInFilesOfLlvmAndMlir() throws IOException {
    String function = "define void @\"a b\"() {\n  ret void\n}\n";
    assertThat(textOf(openFile("000_p.ll", "@g = global i32 0\n" + function + "!0 = !{}\n"), "a b"))
        .isEqualTo(function);
    assertThat(openFile("000_p.mlir", "module {\n  func.func @f() {\n    return\n  }\n}\n").units())
        .containsExactly("f");
  }

  @Test
  void aFunctionOfLlvmHasTheCommentOnItsAttributes() throws IOException {
    write("in.ll", "define void @f() cold {\n  ret void\n}\n");
    tool("opt-22 -S in.ll -o out.ll");
    assertThat(textOf(openFile("000_p.ll", Files.readString(temporary.resolve("out.ll"))), "f"))
        .startsWith("; Function Attrs: cold\ndefine void @f()");
  }
}
