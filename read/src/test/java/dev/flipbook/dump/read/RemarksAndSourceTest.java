package dev.flipbook.dump.read;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Remarks and locations are held to what the compilers say of them in another way. */
class RemarksAndSourceTest extends Logs {
  private static final String SOURCE =
      """
      static int square(int x) { return x * x; }
      float sum(float *a, int n) {
        float s = 0;
        for (int i = 0; i < n; i++)
          s += a[i];
        return s;
      }
      void scale(float *restrict a, float *restrict b, int n) {
        for (int i = 0; i < n; i++)
          a[i] = b[i] * square(n);
      }
      """;
  private static final String CLANG = "clang-22 -O2 -c v.c -mllvm ";
  private static final String REMARKS = " -Rpass=.* -Rpass-missed=.* -Rpass-analysis=.*";

  @BeforeEach
  void writeSource() {
    write("v.c", SOURCE);
  }

  private static List<String> described(Stream<RunRemark> remarks) {
    return remarks
        .map(
            said ->
                said.step().map(RunStep::name).orElse("(" + said.pass() + ")")
                    + " "
                    + said.remark().unit()
                    + " "
                    + said.remark().location().map(String::valueOf).orElse("-"))
        .toList();
  }

  private static Stream<RunRemark> saying(Run run, String words) {
    return run.remarks().filter(said -> said.remark().message().contains(words));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-print-changed", "-print-after-all", "-print-before-all"})
  void aRemarkInALogIsItsSteps(String option) {
    Run run = open(tool(CLANG + option + REMARKS));
    assertThat(run.notices()).isEmpty();
    assertThat(described(saying(run, "loop not vectorized")))
        .containsExactly("LoopVectorizePass sum v.c:5:7", "LoopVectorizePass sum v.c:4:3");
    assertThat(described(saying(run, "hoisting mul"))).containsExactly("LICMPass scale v.c:1:37");
    assertThat(described(run.onlySource("v.c", 5).remarks()))
        .contains("LoopVectorizePass sum v.c:5:7")
        .allMatch(text -> text.contains("v.c:5:"));
  }

  @Test
  void aRemarkOfAPassThatWasNotPrintedHasNoStep() {
    Run run = open(tool(CLANG + "-print-changed=quiet" + REMARKS));
    assertThat(described(saying(run, "loop not vectorized")))
        .containsExactly("(loop-vectorize)  v.c:5:7", "(loop-vectorize)  v.c:4:3");
  }

  /** The log's own remarks stand at their steps, and so they are the truth for the record's. */
  @Test
  void aRecordGivesTheStepsThatTheLogDoes() {
    Function<Run, List<String>> placed =
        run ->
            run.remarks()
                .filter(said -> said.step().isPresent())
                .map(
                    said ->
                        said.step().orElseThrow()
                            + " "
                            + said.remark()
                                .message()
                                .lines()
                                .findFirst()
                                .orElseThrow()
                                .split("[:;]", -1)[0])
                .toList();
    Run logged = open(tool(CLANG + "-print-changed -fsave-optimization-record" + REMARKS));
    Path silent = write("silent", tool(CLANG + "-print-changed -fsave-optimization-record"));
    Run recorded = keep(Run.builder(silent).remarks(temporary.resolve("v.opt.yaml")).open());
    assertThat(placed.apply(recorded)).hasSizeGreaterThan(8).isSubsetOf(placed.apply(logged));
    assertThat(described(saying(open(temporary.resolve("v.opt.yaml")), "inlined into")))
        .containsExactly("(inline) scale v.c:10:19");
    assertThatThrownBy(
            () -> open(write("bad.yaml", "--- !Passed\nPass: a\n...\n--- !Missed\nPass: [b\n")))
        .hasMessageContaining("bad.yaml:4:1: this remark is damaged");
  }

  /** {@code -fopt-info} has GCC's verdicts, and turning the cost model off proves a reason. */
  @Test
  void gccGivesEachLoopOneVerdictAndItsRealReason() {
    write(
        "w.c",
        """
        long widen(int *a, int n) {
          long s = 0;
          for (int i = 0; i < n; i++) s += a[i];
          return s;
        }
        """);
    write("cheap/.keep", "");
    write("free/.keep", "");
    String gcc = "gcc -O2 -S w.c -fdump-tree-all-optall -fopt-info-vec-optimized-missed -dumpdir ";
    assertThat(tool(gcc + "cheap/")).contains("couldn't vectorize loop");
    assertThat(messages(open(temporary.resolve("cheap"))))
        .startsWith("missed: couldn't vectorize loop")
        .endsWith("missed: Loop costings not worthwhile.")
        .noneMatch(message -> message.contains("unsupported data-type"));

    assertThat(tool(gcc + "free/ -fvect-cost-model=unlimited")).doesNotContain("missed:");
    assertThat(messages(open(temporary.resolve("free"))))
        .anyMatch(message -> message.startsWith("optimized: loop vectorized"))
        .allMatch(message -> message.startsWith("optimized: "));
  }

  /** GCC prints a function to the inliner's file after the later passes have printed it. */
  @Test
  void noPassOfGccUndoesInlining() {
    String calls = "use(a); use(a * 3); use(a * 5); use(a * 7); use(a * 9); use(a * 11);";
    write(
        "w.c",
        "void use(int);\nstatic void six(int a) { " + calls + " }\nvoid top(int x) { six(x); }\n");
    write("d/.keep", "");
    tool("gcc -O1 -S w.c -fno-early-inlining -dumpdir d/ -fdump-tree-all -fdump-ipa-all");
    assertThat(findings(open(temporary.resolve("d")).onlyUnits("top"::equals), "use \\("))
        .containsOnly("inline");
  }

  private static List<String> messages(Run run) {
    return run.remarks().map(said -> said.remark().message()).toList();
  }

  @Test
  void aRunWithNoRemarksNamesTheOptionOfItsOwnCompiler() {
    write("d/.keep", "");
    tool("gcc -O3 -S v.c -dumpdir d/ -fdump-tree-vect");
    String option =
        open(temporary.resolve("d")).missingRemarks().orElseThrow().replaceFirst(".* ", "");
    tool("gcc -O3 -S v.c -dumpdir d/ " + option);
    assertThat(open(temporary.resolve("d")).missingRemarks()).isEmpty();
  }

  @Test
  void theRemarksOfGccRustcAndMlirAreRead() {
    write("d/.keep", "");
    tool("gcc -O3 -c v.c -dumpdir d/ -fdump-tree-all-optall");
    assertThat(described(saying(open(temporary.resolve("d")), "loop vectorized")))
        .contains("vect scale v.c:9:21");
    assertThat(described(saying(open(tool("gcc -O3 -c v.c -fopt-info-vec")), "loop vectorized")))
        .contains("()  v.c:9:21");

    write(
        "a.mlir",
        "func.func @f() {\n  return\n}\nmodule attributes {transform.with_named_sequence} {\n  transform.named_sequence @__transform_main(%m: !transform.any_op {transform.readonly}) {\n    %f = transform.structured.match ops{[\"func.func\"]} in %m : (!transform.any_op) -> !transform.any_op\n    transform.debug.emit_remark_at %f, \"seen\" : !transform.any_op\n    transform.yield\n  }\n}\n");
    Run mlir =
        open(
            tool(
                "mlir-opt-22 a.mlir -o out --symbol-privatize --transform-interpreter --mlir-print-ir-after-all"));
    assertThat(described(mlir.remarks())).containsExactly("transform-interpreter  a.mlir:1:1");
    assertThat(mlir.notices()).isEmpty();

    write(
        "a.rs",
        "fn one(x: u32) -> u32 { x % 7 }\n#[no_mangle]\npub fn two(x: u32) -> u32 {\n  one(x) + 1\n}\n");
    Run rust =
        open(
            tool(
                "rustc -Copt-level=1 --crate-type=lib -Ccodegen-units=1 -Cdebuginfo=1 -Cremark=inline -Cllvm-args=-print-changed a.rs"));
    assertThat(described(saying(rust, "inlined into")))
        .singleElement()
        .asString()
        .startsWith("InlinerPass two ")
        .endsWith("a.rs:4:3");
  }

  /** rustc prints remarks on a thread of its own, so they come at any byte of LLVM's text. */
  @ParameterizedTest
  @ValueSource(strings = {"-print-changed", "-print-after-all"})
  void aRemarkOfRustcInTheMiddleOfALineLeavesTheDumpsWhole(String printing) {
    write(
        "a.rs",
        """
        #[no_mangle]
        pub static TEXT: [u8; 35] = *b"note: a.rs:1:1 inline (success): no";
        #[no_mangle]
        pub fn sum(x: u32) -> u32 { let mut s = 0; while s < x { s += s % 7 + 1 } s }
        """);
    String log =
        tool("rustc -Copt-level=1 --crate-type=lib -Ccodegen-units=1 a.rs -Cllvm-args=" + printing);
    StringBuilder torn = new StringBuilder();
    List<String> said = new ArrayList<>();
    Random random = new Random(1);
    // The first header and the constant stay whole. One remark in four follows another directly.
    for (int from = 0, to = log.indexOf('\n'); from < log.length(); ) {
      torn.append(log, from, to);
      from = to;
      to = Math.min(log.length(), to + (random.nextInt(4) == 0 ? 0 : random.nextInt(60)));
      if (from < log.length() && !log.startsWith("@TEXT", log.lastIndexOf('\n', from - 1) + 1)) {
        said.add("number " + said.size());
        torn.append("note: a.rs:4:3 licm (missed): ").append(said.get(said.size() - 1));
        torn.append(random.nextBoolean() ? "\n\n" : "\n      and a further line\n\n");
      }
    }
    Run whole = open(log);
    Run run = open(torn.toString());
    assertThat(run.remarks().map(each -> each.remark().message()))
        .hasSizeGreaterThan(100)
        .containsExactlyInAnyOrderElementsOf(said);
    assertThat(run.notices()).isEqualTo(whole.notices());
    assertThat(verdicts(run)).isEqualTo(verdicts(whole));
    assertThat(run.steps().stream().map(run::textAfter))
        .containsExactlyElementsOf(whole.steps().stream().map(whole::textAfter).toList())
        .anyMatch(text -> text.orElse("").contains("c\"note: a.rs:1:1 inline (success): no\""));
  }

  /** LLVM resolves the same metadata for -print-inst-debug-locs. */
  @Test
  void metadataGivesTheLocationsThatLlvmPrints() {
    String options = "-print-after=inline -gline-tables-only -mllvm ";
    Function<Run, List<String>> places =
        run ->
            run.onlyUnits("scale"::equals).blame().stream()
                .flatMap(line -> line.location().stream())
                .map(SourceLocation::withCalls)
                .toList();
    assertThat(places.apply(open(tool(CLANG + options + "-print-module-scope"))))
        .contains("v.c:1:37 @[ v.c:10:19 ]")
        .isEqualTo(places.apply(open(tool(CLANG + options + "-print-inst-debug-locs"))));
    Run bare = open(tool(CLANG + "-print-after=instcombine"));
    assertThat(bare.missingLocations(bare.steps().get(0)).orElseThrow())
        .contains("-print-inst-debug-locs");
  }

  @Test
  void aLineOfSourceNarrowsEveryAnswer() {
    Run whole =
        open(
            tool(
                CLANG
                    + "-print-changed -gline-tables-only -mllvm -print-inst-debug-locs -mllvm -print-loop-func-scope"));
    Run run = whole.onlySource("/some/where/v.c", 1);
    assertThat(
            run.steps().stream().filter(step -> run.changed(step).orElse(false)).map(RunStep::name))
        .contains("InlinerPass", "LICMPass")
        .doesNotContain("LoopUnrollPass");
    RunStep inliner = run.select("InlinerPass@scale").get(0);
    assertThat(
            run.change(inliner)
                .orElseThrow()
                .unified("", "", false)
                .lines()
                .skip(2)
                .filter(line -> !line.startsWith("@@")))
        .singleElement()
        .asString()
        .startsWith("+")
        .contains("mul", "v.c:1:37");
    assertThat(run.textAfter(inliner).orElseThrow().lines())
        .singleElement()
        .asString()
        .contains("mul");
    assertThat(run.blame(inliner))
        .map(line -> line.step().orElseThrow().name())
        .containsExactly("InlinerPass");
    assertThat(
            run.steps().stream()
                .filter(step -> step.name().equals("LICMPass"))
                .flatMap(step -> run.change(step).stream())
                .filter(lines -> !lines.isEmpty()))
        .extracting(Change::added, Change::removed)
        .containsExactly(tuple(1, 1));
    assertThat(whole.onlySource("vv.c", 1).blame(inliner)).isEmpty();
  }

  @Test
  void theLocationsLostAreThoseThatLlvmsCheckerReports() {
    tool("clang-22 -O2 -gline-tables-only -Xclang -disable-llvm-passes -S -emit-llvm v.c");
    String opt =
        "opt-22 -disable-output v.ll -passes=function(sroa),inline,function(instcombine,loop-mssa(licm),simplifycfg) ";
    Map<String, Integer> reported = new HashMap<>();
    Pattern.compile("WARNING: (\\w+) (?:dropped|did not generate) DILocation")
        .matcher(tool(opt + "-verify-each-debuginfo-preserve"))
        .results()
        .forEach(warning -> reported.merge(warning.group(1), 1, Integer::sum));
    Run run = open(tool(opt + "-print-changed -print-loop-func-scope"));
    Map<String, Integer> lost = new HashMap<>();
    run.steps().stream()
        .filter(step -> run.lostLocations(step).orElse(0) > 0)
        .forEach(step -> lost.merge(step.name(), run.lostLocations(step).getAsInt(), Integer::sum));
    // The checker does not look after loop passes, and so reports their losses at the next pass.
    assertThat(reported).containsOnlyKeys("SimplifyCFGPass");
    assertThat(lost).isEqualTo(Map.of("LICMPass", requireNonNull(reported.get("SimplifyCFGPass"))));
  }

  @Test
  void mirHasLocationsBlocksAndInlinedCalls() {
    write(
        "a.rs",
        "#[inline]\nfn one(x: u32) -> u32 {\n  x ^ 7\n}\npub fn two(x: u32) -> u32 {\n  if x > 2 { one(x) } else { 1 }\n}\n");
    Shell.in(temporary)
        .with("RUSTC_BOOTSTRAP", "1")
        .run(
            List.of(
                Installed.program("rustc").toString(),
                "-O",
                "--crate-type=lib",
                "--emit=mir",
                "-Zdump-mir=two",
                "-Zmir-include-spans=on",
                "a.rs"));
    Run run = open(temporary.resolve("mir_dump"));
    assertThat(run.notices()).isEmpty();
    assertThat(run.onlySource("a.rs", 3).blame())
        .filteredOn(line -> line.line().contains("BitXor"))
        .map(line -> line.location().orElseThrow().withCalls())
        .containsExactly("a.rs:3:3 @[ a.rs:6:14 ]");
    assertThat(run.flowChanged(run.select("Inline").get(0))).contains(true);
    assertThat(run.flowChanged(run.select("GVN").get(0))).contains(false);
  }
}
