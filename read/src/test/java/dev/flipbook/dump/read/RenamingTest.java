package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a diff overlooks when it ignores renames, and what it must not. */
class RenamingTest extends Logs {
  private static final List<String> OPERATIONS = List.of("add", "sub", "mul", "xor");

  private Change llvm(String before, String after) {
    Run run =
        open(
            "; *** IR Dump Before P on f ***\n"
                + before
                + "; *** IR Dump After P on f ***\n"
                + after);
    return run.ignoringRenames().change(run.steps().get(0)).orElseThrow();
  }

  private static String function(String body) {
    return "define i32 @f(i32 %0, i32 %1) {\n" + body + "}\n";
  }

  private static List<String> signed(Change change) {
    return change
        .unified("", "", false)
        .lines()
        .skip(2)
        .filter(line -> line.matches("[-+].*"))
        .toList();
  }

  /** Returns a function of blocks that branch at random, whose values are v0, v1 and so on. */
  private static List<String> program(Random random) {
    int size = 5 + random.nextInt(60);
    List<String> lines = new ArrayList<>(List.of("define i32 @f(i32 %v0, i32 %v1) {"));
    List<Integer> values = new ArrayList<>(List.of(0, 1));
    for (int i = 2; i < size; i++) {
      int a = values.get(random.nextInt(values.size()));
      int b = values.get(random.nextInt(values.size()));
      if (i % 9 == 0) {
        lines.addAll(
            List.of(
                "  br i1 %v"
                    + a
                    + ", label %v"
                    + i
                    + ", label %v"
                    + 9 * (1 + random.nextInt((size - 1) / 9)),
                "v" + i + ":"));
      } else {
        lines.add(
            "  %v" + i + " = " + OPERATIONS.get(random.nextInt(4)) + " i32 %v" + a + ", %v" + b);
        values.add(i);
      }
    }
    lines.addAll(List.of("  ret i32 %v" + values.get(values.size() - 1), "}"));
    return lines;
  }

  private static String renamed(List<String> lines, Random random) {
    List<Integer> names = new ArrayList<>(IntStream.range(0, 100).boxed().toList());
    Collections.shuffle(names, random);
    return Pattern.compile("v(\\d+)")
        .matcher(String.join("\n", lines) + "\n")
        .replaceAll(name -> "" + names.get(Integer.parseInt(name.group(1))));
  }

  @Test
  void aRandomRenamingIsNoChangeAndOneEditBesideItIsTheWholeDiff() {
    Random random = new Random(17);
    for (int round = 0; round < 400; round++) {
      List<String> lines = program(random);
      String before = renamed(lines, random);
      assertThat(llvm(before, renamed(lines, random)).isEmpty()).isTrue();

      List<Integer> instructions =
          IntStream.range(0, lines.size())
              .filter(i -> lines.get(i).contains(" = "))
              .boxed()
              .toList();
      int at = instructions.get(random.nextInt(instructions.size()));
      String old = lines.get(at);
      List<String> edited = new ArrayList<>(lines);
      switch (round % 4) {
        case 0 -> edited.set(at, old.replaceFirst("= \\w+", "= shl"));
        case 1 -> edited.set(at, old.replaceFirst("(%v\\d+), (%v\\d+)", "$2, $1"));
        case 2 -> edited.set(at, old.replaceFirst("%v\\d+$", old.endsWith("%v0") ? "%v1" : "%v0"));
        default -> edited.add(at, "  %v99 = " + OPERATIONS.get(random.nextInt(4)) + " i32 %v1, 7");
      }
      String after = renamed(edited, random);
      List<String> expected =
          new ArrayList<>(
              List.of("-" + before.lines().toList().get(at), "+" + after.lines().toList().get(at)));
      expected.subList(0, edited.equals(lines) ? 2 : round % 4 == 3 ? 1 : 0).clear();
      // Another opcode makes another instruction, so what uses it has another operand.
      Pattern value = Pattern.compile(old.strip().split(" ", 2)[0] + "\\b");
      for (int i = at + 1; round % 4 == 0 && i < lines.size(); i++) {
        if (value.matcher(lines.get(i)).find()) {
          expected.add("-" + before.lines().toList().get(i));
          expected.add("+" + after.lines().toList().get(i));
        }
      }
      assertThat(signed(llvm(before, after)))
          .as("round " + round)
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void aNewDeclarationOrFunctionLeavesTheLinesAroundItAlone() {
    String head = "; ModuleID = 'm'\n\n; Function Attrs: nounwind\ndeclare void @a() #0\n\n";
    String tail = "; Function Attrs: nounwind\ndeclare void @z() #0\n\n";
    String end = "attributes #0 = { nounwind }\n\n!llvm.ident = !{!0}\n!0 = !{}\n";
    for (String added :
        List.of(
            "; Function Attrs: nounwind\ndeclare void @b() #0\n\n",
            "define void @g() {\n  ret void\n}\n\n")) {
      for (String after : List.of(head + added + tail + end, head + tail + added + end)) {
        assertThat(signed(llvm(head + tail + end, after)))
            .hasSize((int) added.lines().count())
            .allMatch(line -> line.startsWith("+"));
      }
    }
  }

  @Test
  void aLocationThatIsAnAttributeIsPartOfTheProgram() {
    String dump =
        "// -----// IR Dump After P (p) //----- //\nfunc.func @f() {\n  my.op {at = loc(\"%s\":1:1)} loc(\"%s\":1:1)\n}\n\n";
    Run run =
        open(dump.formatted("a", "a") + dump.formatted("a", "b") + dump.formatted("b", "b"))
            .ignoringRenames();
    assertThat(signed(run.change(run.steps().get(1)).orElseThrow())).isEmpty();
    assertThat(signed(run.change(run.steps().get(2)).orElseThrow())).hasSize(2);
  }

  @Test
  void itIsNoMask() {
    String loads = "  %2 = load i32, ptr %0\n  %3 = load i32, ptr %1\n";
    assertThat(
            signed(
                llvm(
                    function(loads + "  %4 = sub i32 %2, %3\n"),
                    function(loads + "  %4 = sub i32 %3, %2\n"))))
        .containsExactly("-  %4 = sub i32 %2, %3", "+  %4 = sub i32 %3, %2");
    // The text of the use stays, but its name has passed to a new value.
    assertThat(
            signed(
                llvm(
                    function("  %2 = add i32 %0, 1\n  ret i32 %2\n"),
                    function("  %2 = mul i32 %1, 3\n  %3 = add i32 %0, 1\n  ret i32 %2\n"))))
        .containsExactly("+  %2 = mul i32 %1, 3", "-  ret i32 %2", "+  ret i32 %2");
    assertThat(llvm(function("  use %0, %1\n"), function("  use %0, %0\n")).isEmpty()).isFalse();
    assertThat(llvm(function("  asm \"mov %1\"\n"), function("  asm \"mov %2\"\n")).isEmpty())
        .isFalse();
    assertThat(
            llvm(function("  %2 = alloca %struct.a\n"), function("  %2 = alloca %struct.b\n"))
                .isEmpty())
        .isFalse();
  }

  @Test
  void aLineAddedAtTheTopOfATextWithNoFunctionsIsTheWholeDiff() {
    write("plain/0_a.txt", "%1 = load p\n%2 = neg %1\nret %2\n");
    write("plain/1_b.txt", "%1 = load q\n%2 = load p\n%3 = neg %2\nret %3\n");
    Run run = open(temporary.resolve("plain")).ignoringRenames();
    assertThat(signed(run.change(run.steps().get(1)).orElseThrow()))
        .containsExactly("+%1 = load q");
  }

  @Test
  void decorationIsOverlooked() {
    Change change =
        llvm(
            function("2:     ; preds = %1, %7\n  br label %2, !llvm.loop !4\n"),
            function("10:    ; preds = %8, %1\n    br label %10, !llvm.loop !12\n"));
    assertThat(change.isEmpty()).isTrue();
  }

  @Test
  void namesOfMlirLastAsLongAsTheirRegion() {
    String text =
        "func.func @f(%a: i1) {\n  scf.if %a {\n    %0 = x.one\n    x.use %0\n  } else {\n    %0 = x.two\n    x.use %0\n  }\n}\n";
    Run run =
        open(
            "// -----// IR Dump After A (a) //----- //\n"
                + text
                + "// -----// IR Dump After B (b) //----- //\n"
                + text.replace("%0 = x.two\n    x.use %0", "%1 = x.two\n    x.use %1"));
    assertThat(verdicts(run)).endsWith("b f y");
    assertThat(verdicts(run.ignoringRenames())).endsWith("b f n");
    assertThat(run.change(run.steps().get(1)).orElseThrow().isMostlyRenaming()).isTrue();
  }

  @Test
  void aStatementThatLeavesItsLoopInPythonHasChanged() {
    String text = "def f():\n    for i in r:\n        a()\n        b()\n";
    write("tvm/000_a.py", text);
    write("tvm/001_b.py", text.replace("    ", "  "));
    write("tvm/002_c.py", text.replace("        b", "    b"));
    assertThat(verdicts(open(temporary.resolve("tvm")).ignoringRenames()))
        .containsExactly("a ?", "b n", "c y");
  }

  private List<String> changeInAnyLog(String before, String after) {
    Path log = write("log", "## a\n" + before + "## b\n" + after);
    Run run =
        keep(Run.builder(log).header(Pattern.compile("^## (?<pass>\\w+)")).open())
            .ignoringRenames();
    return signed(run.change(run.steps().get(1)).orElseThrow());
  }

  @Test
  void aRegisterIsNoValueInALanguageThatIsUnknown() throws IOException {
    write("a.c", "int f(int x) { return x + 1; }\n");
    tool("clang-22 --target=x86_64-linux -O2 -S a.c");
    String assembly = Files.readString(temporary.resolve("a.s"));
    assertThat(changeInAnyLog(assembly, assembly.replace("%eax", "%ecx")))
        .containsExactly("-\tleal\t1(%rdi), %eax", "+\tleal\t1(%rdi), %ecx");
    String values = "fn(%a: int)\n%b, %c, %d = split %a\nuse %c, %7\n";
    String renamed = values.replace("%a", "%x").replace("%c", "%y");
    assertThat(changeInAnyLog(values, renamed)).isEmpty();
    // Nothing defines %7, so nothing shows that %8 is the same value.
    assertThat(changeInAnyLog(values, renamed.replace("%7", "%8")))
        .containsExactly("-use %c, %7", "+use %y, %8");
  }

  @Test
  void aLineThatIsNestedOtherwiseHasChangedInALanguageThatIsUnknown() {
    String text = "x = 1\nfor i in r:\n  a()\n  b()\n";
    assertThat(changeInAnyLog(text, text.replace("  b", "b"))).containsExactly("-  b()", "+b()");
    assertThat(changeInAnyLog(text, text.replace("  b", "b").replace("1", "2")))
        .containsExactly("-x = 1", "+x = 2", "-  b()", "+b()");
    assertThat(changeInAnyLog(text, "x = 1\na()\nb()\n")).containsExactly("-for i in r:");
  }
}
