package dev.flipbook.listing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.listing.syntax.LlvmSyntax;
import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which line is which, by the compiler's own addresses and by edits that are known. */
class MatchingTest {
  private static final List<String> OPCODES = List.of("add", "sub", "mul", "xor", "and");

  private static Matching llvm(String before, String after) {
    return new Matching(Texts.parse(LlvmSyntax.IR, before), Texts.parse(LlvmSyntax.IR, after));
  }

  private static String function(String body) {
    return "define i32 @f(ptr %0, i32 %1) {\n" + body + "}\n";
  }

  private static List<Integer> changed(Matching matching) {
    int[] unchanged = matching.unchanged();
    return IntStream.range(0, unchanged.length)
        .filter(line -> unchanged[line] < 0 && !matching.before().isDecoration(line))
        .boxed()
        .toList();
  }

  /** Returns C with loops, branches, calls and helpers to inline. */
  private static String program(Random random) {
    StringBuilder c = new StringBuilder("int out(int), in(void);\n");
    for (int f = 0; f < 4; f++) {
      c.append("int f" + f + "(int *a, int n) {\n  int x = in(), y = n, z = a[0];\n");
      for (int s = 0; s < 6; s++) {
        String v = String.valueOf("xyz".charAt(random.nextInt(3)));
        String e =
            "xyz".charAt(random.nextInt(3))
                + " "
                + "+-*^&".charAt(random.nextInt(5))
                + " a["
                + random.nextInt(4)
                + "]";
        c.append(
            (switch (random.nextInt(f == 0 ? 4 : 5)) {
                  case 0 -> "for (int i = 0; i < n; i++) { %s += a[i] * (%s); if (z > i) out(i); }";
                  case 1 -> "if (%s > (%s)) a[1] = out(x); else y = in();";
                  case 2 -> "%s = out(%s);";
                  case 3 -> "a[%s & 7] = %s;";
                  default -> "%s = f0(a + 1, %s);";
                })
                .formatted(v, e));
      }
      c.append("\n  return x + y + z;\n}\n");
    }
    return c.toString();
  }

  @Test
  void thePairsAreThoseOfClangsOwnAddresses(@TempDir Path directory) throws IOException {
    Installed.program("clang-22");
    Files.writeString(directory.resolve("a.c"), program(new Random(7)));
    Files.writeString(directory.resolve("keep.c"), "void free(void *p) {}\n");
    String clang =
        "clang-22 -O2 -S -emit-llvm -o a.ll a.c -mllvm -print-changed=quiet -mllvm -print-loop-func-scope";
    Shell.Result result =
        Shell.in(directory)
            .run(
                "sh",
                "-ec",
                "clang-22 -shared -fPIC -o keep.so keep.c; LD_PRELOAD=./keep.so "
                    + clang
                    + " -mllvm -print-inst-addrs 2>truth; "
                    + clang
                    + " 2>plain; sed 's/ ; 0x[0-9a-f]*$//' truth | cmp - plain");
    assertThat(result.status()).as(result.out() + result.err()).isZero();
    MatchingScore score = new MatchingScore();
    score.read(directory.resolve("truth"));
    assertThat(score.survivors).isGreaterThan(3000);
    assertThat((double) score.paired / score.survivors).isGreaterThan(0.99);
    assertThat((double) score.pairedCalls / score.calls).isGreaterThan(0.99);
    assertThat(score.hiddenText).isZero();
    assertThat((double) score.hiddenOperands / score.shownUnchanged).isLessThan(0.01);
  }

  /** Returns instructions on values called v0, v1 and so on, of which many look alike. */
  private static List<String> instructions(Random random) {
    List<String> lines = new ArrayList<>(List.of("define i32 @f(i32 %v0, i32 %v1) {"));
    int size = 4 + random.nextInt(40);
    for (int i = 2; i < size; i++) {
      String opcode = OPCODES.get(random.nextInt(3));
      lines.add(
          "  %v" + i + " = " + opcode + " i32 %v" + random.nextInt(i) + ", %v" + random.nextInt(i));
    }
    lines.addAll(List.of("  ret i32 %v" + (size - 1), "}"));
    return lines;
  }

  private static String renumbered(List<String> lines, Random random) {
    List<Integer> names = new ArrayList<>(IntStream.range(0, 50).boxed().toList());
    Collections.shuffle(names, random);
    String prefix = List.of("", "t", "name.").get(random.nextInt(3));
    return Pattern.compile("v(\\d+)")
        .matcher(String.join("\n", lines))
        .replaceAll(name -> prefix + names.get(Integer.parseInt(name.group(1))));
  }

  @Property(seed = "1", tries = 500)
  void aRenumberingIsNeverShownAndAnEditAlways(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> lines = instructions(random);
    String before = renumbered(lines, random);
    assertThat(changed(llvm(before, renumbered(lines, random)))).isEmpty();

    List<String> edited = new ArrayList<>(lines);
    int at = 1 + random.nextInt(lines.size() - 3);
    String line = lines.get(at);
    edited.set(
        at,
        switch (random.nextInt(4)) {
          case 0 -> line.replaceFirst("= \\w+", "= " + OPCODES.get(3 + random.nextInt(2)));
          case 1 -> line.replace(" i32", " nsw i32");
          case 2 -> line.replaceFirst("%v\\d+$", "7");
          default -> line.replaceFirst("%v\\d+$", line.endsWith("%v0") ? "%v1" : "%v0");
        });
    assertThat(changed(llvm(before, renumbered(edited, random)))).isNotEmpty();
  }

  @Test
  void aDeletedLoadDoesNotTakeOverTheCallThatReplacedIt() {
    Matching matching =
        llvm(
            function(
                "  %3 = alloca i32\n  %4 = call i32 @g(i32 %1)\n  store i32 %4, ptr %3\n  %5 = load i32, ptr %3\n  ret i32 %5\n"),
            function("  %3 = call i32 @g(i32 %1)\n  ret i32 %3\n"));
    assertThat(IntStream.rangeClosed(1, 5).map(matching::newLine))
        .containsExactly(-1, 1, -1, -1, 2);
    assertThat(changed(matching)).containsExactly(1, 3, 4, 5);
  }

  @Test
  void aUseOfANewPhiHasChangedThoughItIsSpeltAsBefore() {
    String use = "  store i32 %4, ptr %0\n  ret i32 0\n";
    Matching matching =
        llvm(
            function("  br label %3\n3:\n  %4 = load i32, ptr %0\n" + use),
            function("  br label %3\n3:\n  %4 = phi i32 [ %1, %2 ]\n" + use));
    assertThat(changed(matching)).containsExactly(3, 4);
  }

  @Test
  void anInstructionWithAnotherConstantIsTheOnlyChangeAndAGuess() {
    String body =
        "  %%3 = shl i32 %%1, 8\n  %%4 = and i32 %%3, %d\n  %%5 = call i8 @h(i32 %%4)\n  ret i32 %%4\n";
    Matching matching = llvm(function(body.formatted(4095)), function(body.formatted(3840)));
    assertThat(changed(matching)).containsExactly(2);
    assertThat(matching.newLine(2)).isEqualTo(2);
    assertThat(IntStream.range(0, 6).filter(matching::isGuess)).containsExactly(2, 3, 4);
  }

  @Test
  void anInstructionThatMovedIsAGuessOnlyIfItAlsoChanged() {
    String calls = "  call void @a()\n  call void @b()\n";
    String sum = "  %%3 = add %s i32 %%1, 1\n";
    String before = function(calls + sum.formatted("nsw") + "  ret i32 %3\n");
    for (String flags : List.of("nsw", "nuw")) {
      Matching matching = llvm(before, function(sum.formatted(flags) + calls + "  ret i32 %3\n"));
      assertThat(matching.newLine(3)).isEqualTo(1);
      assertThat(matching.isGuess(3)).isEqualTo(flags.equals("nuw"));
    }
  }

  /** Loop rotation does this to a loop's test, and the text doesn't say which is the copy. */
  @Test
  void anInstructionThatChangedAndHasACopyIsAGuess() {
    String test = "  %%%d = icmp eq i32 %%%d, %%1\n";
    Matching matching =
        llvm(
            function(
                "  %3 = phi i32 [ 0, %2 ]\n" + test.formatted(4, 3) + "  call void @a(i1 %4)\n"),
            function(
                "  %3 = call i32 @b()\n"
                    + test.formatted(4, 3)
                    + "  call void @a(i1 %4)\n  %5 = call i32 @c()\n"
                    + test.formatted(6, 5)));
    assertThat(matching.newLine(2)).isEqualTo(2);
    assertThat(matching.isGuess(2)).isTrue();
  }

  @Test
  void aLoopsHeaderIsNotItsDeletedPreheader() {
    Matching matching =
        llvm(
            function(
                "  br label %3\n3:\n  br label %4\n4:\n  store i32 %1, ptr %0\n  br label %4\n"),
            function("  br label %3\n3:\n  store i32 %1, ptr %0\n  br label %3\n"));
    assertThat(List.of(matching.newLine(2), matching.newLine(4))).containsExactly(-1, 2);
    assertThat(changed(matching)).containsExactly(1, 2, 3);
  }

  @Test
  void oneOfTwoEqualLinesIsAGuessUnlessTheCompilerPrintsIdentities() {
    String load = "  %%%d = load i32, ptr %%0%s\n";
    String end = "  ret i32 0\n";
    Matching plain =
        llvm(
            function(load.formatted(3, "") + load.formatted(4, "") + end),
            function(load.formatted(3, "") + end));
    assertThat(List.of(plain.isGuess(1), plain.isGuess(2), plain.isGuess(3)))
        .containsExactly(true, true, false);
    Matching told =
        llvm(
            function(load.formatted(3, " ; 0xa0") + load.formatted(4, " ; 0xb0") + end),
            function(load.formatted(3, " ; 0xb0") + end));
    assertThat(List.of(told.newLine(1), told.newLine(2))).containsExactly(-1, 1);
    assertThat(told.isGuess(2)).isFalse();
  }

  @Test
  void aNameThatIsNeverDefinedIsComparedAsItIs() {
    assertThat(changed(llvm("  store i32 %1, ptr %0\n", "  store i32 %2, ptr %0\n")))
        .containsExactly(0);
    String text = "func f(2 args)\n  %2 = sub %0, %1\n  y = x %10\n  %eax = mov %2\n";
    String other = "func f(2 args)\n  %2 = sub %1, %0\n  y = x %16\n  %ebx = mov %2\n";
    assertThat(
            changed(
                new Matching(Texts.parse(Syntax.USUAL, text), Texts.parse(Syntax.USUAL, other))))
        .containsExactly(1, 2, 3);
  }

  @Test
  void debugRecordsAndLocationsAreDataAndNoChange() {
    Matching matching =
        llvm(
            function(
                "    #dbg_value(i32 %1, !12, !DIExpression(), !13)\n  ret i32 %1, !dbg !14 ; v.c:3:21\n"),
            function("  ret i32 %1\n"));
    assertThat(changed(matching)).isEmpty();
    assertThat(matching.before().line(2).location()).isEqualTo(SourceLocation.of("v.c", 3, 21));
  }

  @Test
  void onlyTheWordsThatChangedAreMarked() {
    String call =
        "  %%%d = call i32 @a_function_with_a_long_name(i32 noundef %%%d, i32 noundef %d), !range !%d\n";
    String add = "  %%%d = add i32 %%1, 1\n";
    String diff =
        new Difference(
                Texts.sections(
                    LlvmSyntax.IR,
                    function(
                        add.formatted(3) + "  %4 = call i32 @g()\n" + call.formatted(5, 4, 1, 8))),
                Texts.sections(
                    LlvmSyntax.IR, function("  %3 = call i32 @g()\n" + call.formatted(4, 3, 2, 9))),
                Mask.RENAMES)
            .unified("", "", /* colour= */ true);
    assertThat(
            Pattern.compile("\033\\[7m(.*?)\033\\[27m")
                .matcher(diff)
                .results()
                .map(mark -> mark.group(1)))
        .containsExactly("1", "2");
  }

  @Test
  void aLineOfEscapedQuotesIsScannedOnce() {
    String quotes = "%1 = say " + "\\\" %1 ".repeat(100_000);
    assertThat(Texts.parse(Syntax.USUAL, quotes).uses(0)).hasSize(100_000);
  }

  @Test
  void aNameOfAQueryPlanOutlivesItsFirstMention() {
    Syntax plan = new Syntax(List.of("(?<defines>#\\d+)"), List.of());
    String below = "Window [lead(w#2)]\nRange [id#1 AS w#2]\n";
    Matching pruned =
        new Matching(
            Texts.parse(plan, "Project [id#1, w#2]\n" + below),
            Texts.parse(plan, "Project [id#1]\n" + below));
    assertThat(changed(pruned)).containsExactly(0);

    Matching extracted =
        new Matching(
            Texts.parse(plan, "Project [id#1, f() AS week#0]\n"),
            Texts.parse(plan, "Project [id#1, w#2]\nWindow [f() AS week#0]\n"));
    assertThat(extracted.oldName(extracted.after().find("#2"))).isEqualTo(-1);
  }
}
