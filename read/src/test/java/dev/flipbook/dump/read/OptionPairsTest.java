package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.LongTests;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/**
 * Runs each tool's print options in pairs. Whatever a pair lets the reader claim must be what the
 * fullest log proves.
 */
class OptionPairsTest extends Logs {
  private static final String C =
      """
      static int square(int x) { return x * x; }
      void note(int);
      int sum(int *a, int n) {
        int s = 0;
        for (int i = 0; i < n; i++) s += square(a[i]);
        for (int i = 0; i < n; i++) {}
        return s;
      }
      int other(int x) { if (x > 3) note(x); return x * 8 + 0; }
      """;
  private static final String MLIR =
      """
      #map = affine_map<(d0) -> (d0 + 1)>
      func.func @f(%a: index) -> index {
        %0 = affine.apply #map(%a)
        %1 = affine.apply #map(%a)
        %2 = arith.addi %0, %1 : index
        return %2 : index
      }
      func.func private @dead() {
        return
      }
      func.func @g(%a: index, %n: index) -> index {
        %c0 = arith.constant 0 : index
        %r = scf.for %i = %c0 to %n step %a iter_args(%s = %a) -> index {
          %0 = arith.addi %s, %c0 : index
          %1 = arith.muli %0, %0 : index
          scf.yield %1 : index
        }
        return %r : index
      }
      func.func @caller(%a: index) -> index {
        %0 = func.call @f(%a) : (index) -> index
        return %0 : index
      }
      module @inner {
        func.func @k(%a: i32) -> i32 {
          %0 = arith.muli %a, %a : i32
          return %a : i32
        }
      }
      """;

  /** The options that spell the IR otherwise or leave functions out, so that the logs do differ. */
  private static final Pattern OTHER_TEXT =
      Pattern.compile("filter|debuginfo|generic|ssa-ids|value-users|nameloc|-lineno|-blocks");

  private final SoftAssertions softly = new SoftAssertions();

  /** Returns each printing option alone, and with each option that follows it. */
  private static List<String> pairs(List<String> printers, List<String> others) {
    List<String> pairs = new ArrayList<>(printers);
    printers.forEach(
        printer ->
            others.stream()
                .filter(other -> !other.equals(printer))
                .forEach(other -> pairs.add(printer + " " + other)));
    return pairs;
  }

  /** A loop's name changes with the options, and so its function stands for it. */
  private static Map<String, List<RunStep>> byPassAndUnit(Run run) {
    return run.steps().stream()
        .collect(
            Collectors.groupingBy(
                step -> step.name() + " " + step.unit().replaceFirst("loop.* in function ", "")));
  }

  /** Returns how many steps have a verdict. */
  private int assertAgrees(Run run, Run truth, String options) {
    Map<String, List<RunStep>> real = byPassAndUnit(truth);
    int known = 0;
    for (Map.Entry<String, List<RunStep>> entry : byPassAndUnit(run).entrySet()) {
      List<RunStep> steps = entry.getValue();
      List<RunStep> twins = real.getOrDefault(entry.getKey(), List.of());
      if (twins.size() != steps.size()) {
        // Only the steps that changed something are printed.
        twins = twins.stream().filter(step -> truth.changed(step).orElse(true)).toList();
        softly
            .assertThat(steps.stream().filter(step -> run.changed(step).orElse(false)).count())
            .as("%s: changes by %s", options, entry.getKey())
            .isLessThanOrEqualTo(twins.size());
      }
      for (int i = 0; i < steps.size() && twins.size() == steps.size(); i++) {
        Optional<Boolean> said = run.changed(steps.get(i));
        Optional<Boolean> proven = truth.changed(twins.get(i));
        if (said.isPresent() && proven.isPresent()) {
          softly.assertThat(said).as("%s: %s", options, steps.get(i)).isEqualTo(proven);
          known++;
        }
      }
    }
    softly.assertThat(run.notices()).as(options).isEmpty();
    if (!OTHER_TEXT.matcher(options).find()) {
      for (Comparison found :
          List.of(run.compare(truth, List.of()), truth.compare(run, List.of()))) {
        // A quiet log has no step for a deleted loop, nor its diffs for a change of attributes.
        boolean lacksIt = found.inFirst().isEmpty() || found.inSecond().isEmpty();
        if (!(lacksIt && options.contains("quiet"))) {
          softly.assertThat(found.step()).as(options).isEmpty();
        }
      }
    }
    if (options.equals("-print-after-all -print-loop-func-scope")) {
      softly
          .assertThat(run.steps())
          .as(options)
          .noneMatch(step -> step.note().orElse("").contains("loop passes"));
    }
    return known;
  }

  @Test
  void llvm() {
    LongTests.require();
    write("a.c", C);
    tool("clang-22 -O1 -gline-tables-only -Xclang -disable-llvm-passes -S -emit-llvm a.c");
    String opt =
        "opt-22 -disable-output a.ll -passes=inferattrs,function(sroa,simplifycfg,early-cse),cgscc(inline,function-attrs,function(instcombine,loop-mssa(loop-rotate,licm),loop(indvars,loop-deletion),simplifycfg,instcombine)),globalopt,function(dce),globaldce ";
    Run truth = open(tool(opt + "-print-before-all -print-after-all -print-module-scope"));
    for (String options :
        pairs(
            List.of(
                "-print-after-all",
                "-print-before-all",
                "-print-changed",
                "-print-changed=quiet",
                "-print-changed=diff",
                "-print-changed=cdiff-quiet"),
            List.of(
                "-print-after-all",
                "-print-before-all",
                "-print-module-scope",
                "-print-loop-func-scope",
                "-print-inst-addrs",
                "-print-inst-debug-locs",
                "-print-pass-numbers",
                "-filter-print-funcs=sum",
                "-pass-remarks=.*"))) {
      softly
          .assertThat(assertAgrees(open(tool(opt + options)), truth, options))
          .as(options)
          .isGreaterThan(4);
    }
    softly.assertAll();
  }

  /** Analyses that are not printed edit machine code, and instruction selection starts on none. */
  @Test
  void llvmCodeGenerator() {
    LongTests.require();
    write("a.c", C);
    tool("clang-22 --target=aarch64-linux-gnu -O2 -g -S -emit-llvm a.c");
    String llc = "llc-22 a.ll -o out ";
    Run truth = open(tool(llc + "-print-before-all -print-after-all"));
    for (String options : List.of("-print-after-all", "-print-before-all")) {
      softly
          .assertThat(assertAgrees(open(tool(llc + options)), truth, options))
          .as(options)
          .isGreaterThan(100);
    }
    // These passes on the IR come just before one function's machine code, and just after it.
    for (String options : List.of("-print-before-all", "-print-after-all -print-module-scope")) {
      Run run = open(tool(llc + options));
      for (String pass : List.of("safe-stack", "expand-ir-insts", "machine-outliner")) {
        softly.assertThat(truth.select(pass)).noneMatch(step -> truth.changed(step).orElse(false));
        softly
            .assertThat(run.select(pass))
            .as("%s: %s", options, pass)
            .isNotEmpty()
            .noneMatch(step -> run.changed(step).orElse(false));
      }
    }
    softly.assertAll();
  }

  /** The first pass is on a function, and the code generator has two loop pipelines in a row. */
  @Test
  void llvmFromItsFirstPassToTheLoopsOfAGpu() {
    LongTests.require();
    write(
        "a.c",
        "void f(int *a, int n) { for (int i = 0; i < n; i++) a[i * i] = 1; for (int i = 0; i < n; i++) a[a[i]] += i; }");
    Run plain = open(tool("clang-22 -S a.c -mllvm -print-after-all -mllvm -print-module-scope"));
    softly.assertThat(plain.changed(plain.steps().get(0))).isEmpty();
    tool("clang-22 --target=amdgcn-amd-amdhsa -nogpulib -O1 -S -emit-llvm a.c");
    String llc = "llc-22 a.ll -o out -stop-after=loop-reduce ";
    Run truth = open(tool(llc + "-print-before-all -print-after-all"));
    assertThat(truth.select("licm")).hasSize(2);
    for (String options : List.of("-print-after-all", "-print-before-all")) {
      assertAgrees(open(tool(llc + options)), truth, options);
    }
    softly.assertAll();
  }

  @Test
  void mlir() {
    LongTests.require();
    write("a.mlir", MLIR);
    String opt =
        "mlir-opt-22 a.mlir -o out --mlir-disable-threading --pass-pipeline=builtin.module(topological-sort,func.func(cse,cse,canonicalize),builtin.module(func.func(cse),cse),symbol-dce,func.func(cse),inline,cse) ";
    Run truth =
        open(
            tool(
                opt
                    + "--mlir-print-ir-before-all --mlir-print-ir-after-all --mlir-print-ir-module-scope"));
    for (String options :
        pairs(
            List.of(
                "--mlir-print-ir-after-all",
                "--mlir-print-ir-before-all",
                "--mlir-print-ir-after-all --mlir-print-ir-module-scope"),
            List.of(
                "--mlir-print-ir-after-all",
                "--mlir-print-ir-before-all",
                "--mlir-print-ir-after-change",
                "--mlir-print-debuginfo",
                "--mlir-print-op-generic",
                "--mlir-print-local-scope",
                "--mlir-print-unique-ssa-ids",
                "--mlir-print-value-users",
                "--mlir-print-assume-verified",
                "--mlir-use-nameloc-as-prefix"))) {
      softly
          .assertThat(assertAgrees(open(tool(opt + options)), truth, options))
          .as(options)
          .isPositive();
    }
    softly.assertAll();
  }

  /**
   * GCC prints after every pass, so the plain dumps are the fullest. Its options add comments, or
   * spell the IR otherwise.
   */
  @Test
  void gcc() {
    LongTests.require();
    write("a.c", C);
    Function<String, Run> dump =
        options -> {
          String folder = "d" + options.replace(" ", "");
          write(folder + "/.keep", "");
          String flags = options.replace(" ", "");
          tool(
              "gcc -O2 -c a.c -o out.o -dumpdir "
                  + folder
                  + "/ -fdump-tree-all"
                  + flags
                  + " -fdump-ipa-all -fdump-rtl-all"
                  + flags);
          return open(temporary.resolve(folder));
        };
    Run truth = dump.apply("");
    List<String> flags = List.of("-lineno", "-blocks", "-details", "-stats", "-optall");
    for (int i = 0; i < flags.size(); i++) {
      for (String options : pairs(List.of(flags.get(i)), flags.subList(i + 1, flags.size()))) {
        softly
            .assertThat(assertAgrees(dump.apply(options), truth, options))
            .as(options)
            .isGreaterThan(truth.steps().size() / (options.contains("-blocks") ? 4 : 2));
      }
    }
    softly.assertAll();
  }
}
