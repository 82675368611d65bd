package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.LongTests;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds what is inferred from a plain log to what the compilers themselves say. */
class RealCompilersTest extends Logs {
  private static final String SOURCE =
      """
      static int square(int x) { return x * x; }
      int largest(int *a, int n) {
        int best = 0;
        for (int i = 0; i < n; i++) for (int j = 0; j < 3; j++) best = best > square(a[i + j]) ? best : square(a[i + j]);
        for (int i = 0; i < n; i++) {}
        return best;
      }
      void scale(float *restrict a, const float *restrict b, int n) {
        for (int i = 0; i < n; i++) a[i] = b[i] * 2.0f;
      }
      """;
  private static final String NESTED =
      """
      #map = affine_map<(d0) -> (d0 + 1)>
      module attributes {gpu.container_module} {
        func.func @f(%a: index) -> index {
          %0 = affine.apply #map(%a)
          %1 = affine.apply #map(%a)
          %2 = arith.addi %0, %1 : index
          return %2 : index
        }
        module @left {
          func.func @k(%a: i32) -> i32 {
            %c = arith.constant 0 : i32
            %0 = arith.addi %a, %c : i32
            return %0 : i32
          }
          func.func private @dead() {
            return
          }
        }
        module @right {
          func.func @k(%a: i32) -> i32 {
            %0 = arith.muli %a, %a : i32
            return %0 : i32
          }
        }
        module {
          func.func @alone(%a: f32) -> f32 {
            %0 = arith.addf %a, %a : f32
            return %a : f32
          }
        }
        gpu.module @kernels {
          gpu.func @kernel(%a: i32) kernel {
            %0 = arith.muli %a, %a : i32
            gpu.return
          }
        }
      }
      """;
  private static final Path ZLIB = Path.of("/usr/share/doc/zlib1g-dev/examples");
  private static final Pattern SAID =
      Pattern.compile(
          "(?m)^\\*\\*\\* IR (?:Dump After|Pass) (?:.*? \\(([\\w-]+)\\)|(\\S+))(?: on (.*?))??( omitted because no change| invalidated)? \\*\\*\\*$");

  private String clang(Object source, String flags) {
    return tool(
        "clang-22 -O2 -w -c -o out.o "
            + source
            + (" " + flags).replace(" -print", " -mllvm -print"));
  }

  private static Path zlibExample(String name) {
    LongTests.require();
    Installed.require(Files.exists(ZLIB.resolve(name)), "zlib1g-dev is not installed");
    return ZLIB.resolve(name);
  }

  private static String bare(Optional<String> text) {
    return text.orElseThrow().replaceAll("[!#]\\d+|(?m)^\\d*B?\t", "").strip();
  }

  /** Compares each verdict, and each input that is given without a note, with the true one. */
  private static void assertAgrees(Run plain, Run truth, double known) {
    assertThat(plain.steps())
        .map(RunStep::name)
        .isEqualTo(truth.steps().stream().map(RunStep::name).toList());
    int verdicts = 0;
    for (int i = 0; i < plain.steps().size(); i++) {
      RunStep step = plain.steps().get(i);
      RunStep real = truth.steps().get(i);
      if (plain.changed(step).isPresent() && truth.changed(real).isPresent()) {
        assertThat(plain.changed(step)).as("%s", step).isEqualTo(truth.changed(real));
        verdicts++;
      } else if (plain.blindSpot(step).isPresent()) {
        verdicts++; // It is known that no line differs.
      }
      // Before instruction selection, LLVM prints the machine function, which is still empty.
      if (!step.name().endsWith("-isel")
          && step.note().isEmpty()
          && step.unit().matches("\\w+")
          && plain.textBefore(step).isPresent()) {
        assertThat(bare(plain.textBefore(step)))
            .as("%s", step)
            .isEqualTo(bare(truth.onlyUnits(step.unit()::equals).textBefore(real)));
      }
    }
    assertThat(verdicts).isGreaterThan((int) (known * plain.steps().size()));
  }

  /** Compares the verdicts with those that {@code -print-changed} wrote, pass by pass. */
  private static void assertAgrees(Run plain, String changed) {
    Map<String, Deque<Boolean>> said = new HashMap<>();
    for (Matcher line = SAID.matcher(changed); line.find(); ) {
      String key = line.group(1) == null ? line.group(2) : line.group(1) + " " + line.group(3);
      said.computeIfAbsent(key, unused -> new ArrayDeque<>())
          .add(!" omitted because no change".equals(line.group(4)));
    }
    int compared = 0;
    for (RunStep step : plain.steps()) {
      Deque<Boolean> own =
          said.get(step.title().isEmpty() ? step.name() : step.name() + " " + step.unit());
      Boolean verdict = own == null ? null : own.poll();
      if (verdict != null && plain.changed(step).isPresent()) {
        assertThat(plain.changed(step)).as("%s", step).contains(verdict);
        compared++;
      } else if (verdict != null && plain.blindSpot(step).isPresent()) {
        // LLVM too compares only the function's text.
        assertThat(verdict).as("%s", step).isFalse();
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(plain.steps().size() / 2);
  }

  private void assertClangAgrees(Path source) {
    Run plain = open(clang(source, "-print-after-all"));
    assertThat(plain.notices()).isEmpty();
    assertAgrees(
        plain, open(clang(source, "-print-before-all -print-after-all -print-module-scope")), 0.9);
    assertAgrees(plain, clang(source, "-print-changed"));
    assertThat(
            open(clang(source, "-print-changed -print-after-all")).steps().stream()
                .filter(step -> step.title().isEmpty() && !step.name().contains(" "))
                .map(RunStep::name))
        .isEqualTo(
            plain.steps().stream()
                .filter(step -> step.title().isEmpty() && !step.name().contains(" "))
                .map(RunStep::name)
                .toList());
  }

  @Test
  void clangAgrees() {
    assertClangAgrees(write("a.c", SOURCE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"zpipe.c", "enough.c"})
  void clangAgreesOnRealPrograms(String name) {
    if (!name.equals("zpipe.c")) {
      LongTests.requireSlowest();
    }
    assertClangAgrees(zlibExample(name));
  }

  @Test
  void llcAgrees() {
    String llc = "llc-22 -O2 -mtriple=x86_64 -o out.s " + Checkout.path("examples/sample.ll");
    Run plain = open(tool(llc + " -print-after-all"));
    assertAgrees(plain, open(tool(llc + " -print-before-all -print-after-all")), 0.9);
    assertAgrees(plain, tool(llc + " -print-changed"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --mlir-print-debuginfo", " --mlir-print-op-generic"})
  void nestedPipelinesOfMlirAgree(String flag) {
    String mlir =
        "mlir-opt-22 -o out --mlir-disable-threading --mlir-print-ir-after-all "
            + write("n.mlir", NESTED)
            + flag
            + " --pass-pipeline=builtin.module(symbol-dce,func.func(cse),builtin.module(func.func(cse,canonicalize),cse),gpu.module(gpu.func(cse)),cse)";
    Run plain = open(tool(mlir));
    Run truth = open(tool(mlir + " --mlir-print-ir-before-all --mlir-print-ir-module-scope"));
    List<String> real = verdicts(truth);
    for (Run run : List.of(plain, open(tool(mlir + " --mlir-print-ir-before-all")))) {
      List<String> inferred = verdicts(run);
      assertThat(inferred)
          .hasSameSizeAs(real)
          .contains("cse f y", "cse builtin.module/alone y", "cse right/k n");
      for (int i = 0; i < real.size(); i++) {
        assertThat(inferred.get(i).substring(inferred.get(i).length() - 1))
            .as(inferred.get(i))
            .isIn("?", real.get(i).substring(real.get(i).length() - 1));
      }
      assertThat(findings(run, "arith.muli")).containsExactly("cse");
    }
    tool(mlir + " --mlir-print-ir-tree-dir=tree");
    assertThat(verdicts(open(temporary.resolve("tree"))))
        .contains("canonicalize left/k y", "canonicalize right/k n")
        .endsWith("cse n");
    write("shown.mlir", plain.textAfter(plain.steps().get(0)).orElseThrow());
    tool("mlir-opt-22 -o out shown.mlir");
  }

  @Test
  void blameNamesTheVectorizerAndItsDiffIsTheNewLoop() {
    Run run = open(clang(write("a.c", SOURCE), "-print-after-all")).onlyUnits("scale"::equals);
    RunStep last = run.select("AnnotationRemarksPass").get(0);
    // InstCombine later gives some of the loads and stores new instructions for their addresses.
    assertThat(run.blame(last))
        .filteredOn(line -> line.line().matches(".*fmul <\\d+ x float>.*"))
        .hasSizeGreaterThanOrEqualTo(2)
        .allMatch(
            line ->
                line.isCertain() && line.step().orElseThrow().name().equals("LoopVectorizePass"));

    Change exact = run.change(run.select("LoopVectorizePass").get(0)).orElseThrow();
    Change real = exact.ignoringRenames();
    assertThat(real.removed()).isLessThanOrEqualTo(2).isLessThan(exact.removed() / 4);
    assertThat(real.added() - real.removed()).isEqualTo(exact.added() - exact.removed());

    String load =
        run.textAfter(last)
            .orElseThrow()
            .lines()
            .filter(line -> line.contains("load <"))
            .findFirst()
            .orElseThrow();
    List<ValueEvent> history = run.history(last, load.strip().split(" ", 2)[0]);
    assertThat(history.get(0).step()).map(RunStep::name).contains("LoopVectorizePass");
    assertThat(history)
        .allMatch(event -> event.line().contains("load <"))
        .map(ValueEvent::kind)
        .startsWith(ValueEvent.Kind.APPEARED)
        .contains(ValueEvent.Kind.RENAMED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gun.c", "enough.c", "gzlog.c"})
  void ignoringRenamesLeavesAtMostTwoFifthsOfTheLines(String name) {
    Run run = open(clang(zlibExample(name), "-print-after-all"));
    ToIntFunction<Run> lines =
        each ->
            each.steps().stream()
                .flatMap(step -> each.change(step).stream())
                .mapToInt(change -> change.added() + change.removed())
                .sum();
    assertThat(5 * lines.applyAsInt(run.ignoringRenames()))
        .isPositive()
        .isLessThanOrEqualTo(2 * lines.applyAsInt(run));
  }

  @Test
  void readsGccsDumpsWithoutThePassesChatter() {
    write("a.c", SOURCE);
    tool("gcc -O2 -c a.c -fdump-tree-all -fdump-ipa-all -fdump-rtl-all");
    Run run = open(temporary);
    assertThat(run.notices()).isEmpty();
    assertThat(run.units()).containsExactlyInAnyOrder("square", "largest", "scale");
    assertThat(
            run.onlyUnits("largest"::equals)
                .find(Pattern.compile("square \\("))
                .filter(found -> found.appeared().isEmpty())
                .map(found -> found.step().name()))
        .containsExactly("einline");
    // These passes only look at the code.
    assertThat(verdicts(run))
        .contains(
            "local-fnsummary1 scale n", "alignments scale n", "dfinish scale n", "expand scale y");
    for (RunStep step : run.steps()) {
      assertThat(run.textAfter(step).orElseThrow())
          .as("%s", step)
          .matches("(?s)([^\n]*\\)\n)?\\{\n.*\n}\n|\\(note .*\\)\n")
          .doesNotContain(";; ");
    }
  }

  @Test
  void aCallsResultIsStillThereAfterTheLoadsOfItAreGone() {
    String source =
"""
char *near(char *, long), *far(char *, long);
void note(char *);
char *pick(char *p, long n) {
  char *q;
  if (n < 41) return near(p, n);
  q = far(p, n);
  note(q);
  return q;
}
""";
    Run run =
        open(tool(
                "clang-22 -O2 -S -emit-llvm "
                    + write("a.c", source).getFileName()
                    + " -mllvm -print-after-all"))
            .onlyUnits("pick"::equals);
    RunStep first = run.steps().get(0);
    List<String> calls =
        run.textAfter(first)
            .orElseThrow()
            .lines()
            .filter(line -> line.contains(" = call "))
            .toList();
    assertThat(calls).hasSize(2);
    for (String call : calls) {
      List<ValueEvent> events = run.history(first, call.strip().split(" ", 2)[0]);
      String callee = call.substring(call.indexOf('@'), call.indexOf('('));
      assertThat(events)
          .allMatch(
              event -> event.line().contains(callee) && event.kind() != ValueEvent.Kind.VANISHED);
      assertThat(events)
          .filteredOn(event -> event.step().map(RunStep::name).orElse("").equals("SROAPass"))
          .extracting(ValueEvent::kind)
          .containsExactly(ValueEvent.Kind.CHANGED);
    }
  }

  @Test
  void aValuesHistoryDoubtsWhatBlameDoubts() {
    Run run = open(clang(write("a.c", SOURCE), "-print-after-all")).onlyUnits("largest"::equals);
    int doubted = 0;
    for (RunStep step : run.select("SimplifyCFGPass")) {
      for (BlamedLine line : run.blame(step)) {
        if (!line.isCertain() && line.line().matches("  %\\d+ = .*")) {
          doubted++;
          assertThat(run.history(step, line.line().strip().split(" ", 2)[0]))
              .as(line.line())
              .anyMatch(event -> !event.isCertain());
        }
      }
    }
    assertThat(doubted).isPositive();
  }

  @Test
  void debugRecordsAreNoChangeWhenRenamesAreIgnored() {
    write("g.c", SOURCE);
    List<List<Integer>> counts = new ArrayList<>();
    for (String debug : List.of("-g", "-g0")) {
      Run run =
          open(tool("clang-22 -O1 -c g.c -mllvm -print-after-all " + debug)).ignoringRenames();
      counts.add(
          run.select("SROAPass#1").stream()
              .map(step -> run.change(step).orElseThrow())
              .flatMap(change -> Stream.of(change.added(), change.removed()))
              .toList());
    }
    assertThat(counts.get(0)).isNotEmpty().isEqualTo(counts.get(1));
  }
}
