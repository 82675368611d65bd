package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Attribute groups and metadata count by what they stand for, and never by their numbers. */
class LlvmNumbersTest extends Logs {

  private static final String MODULE =
      """
    source_filename = "m"

    declare void @g()

    define void @f(ptr %p) {
      call void @g() #0
      call void @g() #1
      %a = load i32, ptr %p, align 4, !range !0, !note !2
      %b = load i32, ptr %p, align 4, !range !1, !note !4
      %c = load i32, ptr %p, align 4, !own !6
      %d = load i32, ptr %p, align 4, !own !6
      %e = load i32, ptr %p, align 4, !own !7
      %f = load i32, ptr %p, align 4, !own !7
      ret void
    }

    attributes #0 = { noinline }
    attributes #1 = { cold }

    !0 = !{i32 0, i32 2}
    !1 = !{i32 0, i32 9}
    !2 = distinct !{!2, !3}
    !3 = !{!"one", !2}
    !4 = distinct !{!4, !5}
    !5 = !{!"two", !4}
    !6 = distinct !{}
    !7 = distinct !{}
    """;

  private static String swap(String text, String one, String other) {
    return text.replace(one, "\0").replace(other, one).replace("\0", other);
  }

  /**
   * Returns the module as opt prints it, which numbers everything in the order of its first use.
   */
  private String printed(String module) throws IOException {
    write("in.ll", module);
    tool("opt-22 -S in.ll -o out.ll");
    return Files.readString(temporary.resolve("out.ll"));
  }

  private Run logOf(String module, String flags) {
    write("in.ll", module);
    return open(tool("opt-22 -disable-output in.ll -print-after-all " + flags));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    @g() #0    | @g() #1
    !range !0  | !range !1
    !note !2   | !note !4
    %d = load i32, ptr %p, align 4, !own !6 | %d = load i32, ptr %p, align 4, !own !7
    "one"      | "two"
    '#0'       | '#1'
    !0         | !1
    !2         | !5
    !6         | !7
    """)
  void aModuleHasChangedIfOptPrintsItOtherwise(String one, String other) throws IOException {
    String edited = swap(MODULE, one, other);
    boolean differs = !printed(MODULE).equals(printed(edited));
    write("files/0_a.ll", MODULE);
    write("files/1_b.ll", edited);
    Run files = open(temporary.resolve("files"));
    for (Run run : List.of(files, files.ignoringRenames(), files.onlyUnits("f"::equals))) {
      assertThat(run.changed(run.steps().get(1))).contains(differs);
    }
    Run first = logOf(MODULE, "-passes=no-op-module");
    Run second = logOf(edited, "-passes=no-op-module");
    for (Run run : List.of(first, first.ignoringRenames())) {
      assertThat(run.compare(second, List.of()).step().isPresent()).isEqualTo(differs);
    }
  }

  @Test
  void definitionsInAnotherOrderAreNoChange() throws IOException {
    String reordered = swap(MODULE, "!0 = !{i32 0, i32 2}", "!4 = distinct !{!4, !5}");
    write("files/0_a.ll", MODULE);
    write("files/1_b.ll", reordered);
    assertThat(printed(reordered)).isEqualTo(printed(MODULE));
    assertThat(verdicts(open(temporary.resolve("files")))).endsWith("b n");
  }

  @Test
  void aLineThatKeptItsNumberIsShownWithWhatThatStandsFor() {
    Run first = logOf(MODULE, "-passes=no-op-module");
    Run second = logOf(MODULE.replace("noinline", "nounwind"), "-passes=no-op-module");
    assertThat(first.compare(second, List.of()).change().orElseThrow().unified("", "", false))
        .contains(
            "-  call void @g() #0 ; #0 = { noinline }\n",
            "+  call void @g() #0 ; #0 = { nounwind }\n");
    assertThat(first.compare(second, List.of(Pattern.compile("noinline|nounwind"))).step())
        .isEmpty();
  }

  @Test
  void soIsALineWhoseNumberIsAllThatChanged() {
    String module = "define void @e() %s {\n  ret void\n}\ndefine void @f() %s {\n  ret void\n}\n";
    Run first = logOf(module.formatted("", "nounwind"), "-passes=no-op-module");
    Run second = logOf(module.formatted("cold", "\"a\"=\"b\" nounwind"), "-passes=no-op-module");
    assertThat(
            first
                .onlyUnits("f"::equals)
                .compare(second.onlyUnits("f"::equals), List.of())
                .change()
                .orElseThrow()
                .unified("", "", false))
        .contains("@f() #0 { ; #0 = { nounwind }\n", "@f() #1 { ; #1 = { nounwind \"a\"=\"b\" }\n");
  }

  @Test
  void aFunctionAloneStillShowsThatTwoLinesNoLongerShareANode() {
    String edited =
        MODULE.replace(
            "%d = load i32, ptr %p, align 4, !own !6", "%d = load i32, ptr %p, align 4, !own !7");
    Comparison found =
        logOf(MODULE, "-passes=no-op-function")
            .compare(logOf(edited, "-passes=no-op-function"), List.of());
    assertThat(found.change().orElseThrow().unified("", "", false).lines().skip(2))
        .filteredOn(line -> line.matches("[-+].*"))
        .hasSize(2)
        .allMatch(line -> line.contains("%d = "));
  }

  @Test
  void aPassOnOneFunctionLeavesTheDebugInformationOfAnotherAlone() {
    write(
        "a.c",
        "int g;\nint one(int x) { int y = x + g; return y; }\nint two(int x) { int y = x * g; return y; }\n");
    tool("clang-22 -g -O1 -Xclang -disable-llvm-passes -S -emit-llvm a.c");
    Run run =
        open(
            tool(
                "opt-22 -disable-output a.ll -passes=sroa -print-before-all -print-after-all -print-module-scope"));
    RunStep step = run.select("SROAPass@one").get(0);
    Run other = run.onlyUnits("two"::equals);
    assertThat(other.textAfter(step)).isNotEqualTo(other.textBefore(step));
    assertThat(other.change(step).orElseThrow().isEmpty()).isTrue();
  }
}
